"""Where the queue is kept: a SQLite file for one process, or Postgres for several."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy
from sqlalchemy.exc import DBAPIError

from bot.engine.refusal import Refusal

_UNFINISHED = "status IN ('ENQUEUED', 'PENDING')"
_MAY_KEEP_TABLES = (
    "SELECT has_database_privilege(current_database(), 'CREATE') "
    "OR to_regnamespace('dbos') IS NOT NULL"
)
_CONTENTS = ("workflow_input", "workflow_events", "workflow_events_history", "operation_outputs")


class Database:
    """DBOS owns the tables. These are the two things that its API cannot do, or not cheaply."""

    def __init__(self, data_dir: Path, url: str | None) -> None:
        self.is_shared = url is not None
        self._lock = _lock(data_dir)
        self.url = _sqlite(data_dir / "queue.sqlite") if url is None else _postgres(url)
        self._schema = "dbos." if self.is_shared else ""
        self._engine = _connect(self.url)

    def close(self) -> None:
        self._engine.dispose()
        self._lock.close()

    def depth(self) -> int:
        query = f"SELECT count(*) FROM {self._schema}workflow_status WHERE {_UNFINISHED}"
        with self._engine.connect() as connection:
            return int(connection.exec_driver_sql(f"{query} AND queue_name = 'jobs'").scalar_one())

    def empty_finished_jobs(self) -> None:
        """Keep only their ids, and nothing that a person or a model wrote."""
        unfinished = f"SELECT workflow_uuid FROM {self._schema}workflow_status WHERE {_UNFINISHED}"
        with self._engine.begin() as connection:
            for table in _CONTENTS:
                connection.exec_driver_sql(
                    f"DELETE FROM {self._schema}{table} WHERE workflow_uuid NOT IN ({unfinished})"
                )


def _connect(url: str) -> sqlalchemy.Engine:
    address = url.replace("postgresql://", "postgresql+psycopg://", 1)
    try:
        engine = sqlalchemy.create_engine(address, pool_pre_ping=True)
        with engine.connect() as connection:
            usable = address == url or connection.exec_driver_sql(_MAY_KEEP_TABLES).scalar_one()
    except ValueError:  # its text can hold the password
        raise Refusal(
            "DRAFTHAND_DATABASE_URL is not an address. Check its port, and percent-encode any "
            "/, : or @ in the password."
        ) from None
    except DBAPIError as error:
        raise Refusal(f"DRAFTHAND_DATABASE_URL did not open: {error.orig}") from None
    if not usable:
        engine.dispose()
        raise Refusal("The role in DRAFTHAND_DATABASE_URL needs CREATE on its database. Grant it.")
    return engine


def _lock(folder: Path) -> sqlite3.Connection:
    """Two processes in one data folder would each do the other's jobs."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        raise Refusal(
            f"Another Drafthand is using {folder}. Give each its own DRAFTHAND_DATA_DIR."
        ) from None
    return lock


def _sqlite(file: Path) -> str:
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=WAL")  # or a burst of deliveries waits for seconds
    return f"sqlite:///{file.resolve()}"


def _postgres(url: str) -> str:
    scheme = re.match(r"postgres(ql)?(\+psycopg)?://", url)
    if scheme is None:
        raise Refusal("DRAFTHAND_DATABASE_URL must start with postgresql://. Unset it for SQLite.")
    return f"postgresql://{url[scheme.end() :]}"
