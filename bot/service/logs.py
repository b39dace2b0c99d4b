"""The log: a JSON object on each line, which says what job it is about."""

import json
import logging
import re
from collections.abc import Iterable
from contextvars import ContextVar
from datetime import UTC, datetime

from bot.conversation.jobs import Job

current_job: ContextVar[Job | None] = ContextVar("current_job", default=None)

_TOKENS = (r"gh[psu]_[\w.-]{36,}", r"eyJ[\w-]+\.[\w-]+\.[\w-]+")  # an installation's, the App's


class JsonLines(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        self._secret = re.compile("|".join([*_TOKENS, *map(re.escape, secrets)]))

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            # No error of ours holds a secret, but a library's might.
            "message": self._secret.sub("***", super().format(record)),
        }
        if job := current_job.get():
            entry |= {"delivery": job.delivery, "job": job.key}
            entry |= {"repository": job.repository.full_name, "number": job.number}
        entry |= {
            name: value for name, value in vars(record).items() if name in ("delivery", "run")
        }
        return json.dumps(entry)


def configure_logs(secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    for name in ("uvicorn", "dbos"):  # each would print in a format of its own
        logging.getLogger(name).handlers = [logging.NullHandler()]
        logging.getLogger(name).propagate = True
    # This warning, on a job that a shutdown interrupts, quotes all that the person wrote.
    logging.getLogger("dbos").addFilter(lambda record: "task cancelled" not in str(record.msg))
