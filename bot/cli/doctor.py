"""`drafthand doctor`: check everything that the App needs, and say how to mend what is wrong."""

import asyncio
import json
import re
import sqlite3
import subprocess
from argparse import Namespace
from collections.abc import AsyncIterator, Awaitable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import NamedTuple

from bot.adapters.github.api import Connection
from bot.adapters.github.app import App
from bot.cli.environment import from_environment, probe_model
from bot.engine.refusal import Refusal
from bot.service.database import Database
from bot.service.settings import ServiceSettings, SiteSettings
from bot.service.setup import diagnosis
from bot.service.setup.credentials import require_writable

_OLDEST_GIT = (2, 38)
_PATIENCE_SECONDS = 20


class Result(NamedTuple):
    check: str
    ok: bool
    message: str

    def __str__(self) -> str:
        label = f"{'ok' if self.ok else 'FAIL':<6}{self.check:<15}"
        return label + indent(self.message, " " * len(label)).lstrip()


def run(options: Namespace) -> int:
    return 0 if asyncio.run(_report(as_json=options.format == "json")) else 1


async def _report(*, as_json: bool) -> bool:
    results = []
    async for result in _examine():
        results.append(result)
        if not as_json:
            print(result, flush=True)
    if as_json:
        print(json.dumps({"checks": [result._asdict() for result in results]}, indent=2))
    return all(result.ok for result in results)


async def _examine() -> AsyncIterator[Result]:
    yield await _try("Git", asyncio.to_thread(_check_git))
    yield await _try("Model", _check_model())
    yield (configured := await _try("Settings", _check_settings()))
    if not configured.ok:
        return
    settings = from_environment(ServiceSettings)
    yield await _try("Database", asyncio.to_thread(_check_database, settings))
    connection = Connection(settings.github_api_url)
    try:
        api = App(connection, settings.app_id, settings.private_key.get_secret_value()).api
        silence = "Check the network and DRAFTHAND_GITHUB_API_URL."
        yield (key := await _try("Key", diagnosis.check_key(api), silence))
        if key.ok:
            secret = settings.webhook_secret.get_secret_value()
            yield await _try("Permissions", diagnosis.check_permissions(api))
            yield await _try("Events", diagnosis.check_events(api))
            yield await _try("Installations", diagnosis.check_installations(api))
            yield await _try("Webhook", diagnosis.check_webhook(api, secret))
    finally:
        await connection.close()


async def _try(name: str, check: Awaitable[str], silence: str = "Check the network.") -> Result:
    try:
        return Result(name, True, await asyncio.wait_for(check, _PATIENCE_SECONDS))
    except Refusal as refusal:
        return Result(name, False, refusal.message)
    except TimeoutError:
        return Result(name, False, f"No answer came in {_PATIENCE_SECONDS} seconds. {silence}")


def _check_git() -> str:
    needed = "Install git {}.{} or later, and put it on the PATH.".format(*_OLDEST_GIT)
    try:
        version = subprocess.check_output(["git", "version"], text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        raise Refusal(needed) from None
    if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_GIT:
        raise Refusal(f"This is {version}. {needed}")
    return version


def _check_database(settings: ServiceSettings) -> str:
    require_writable(settings.data_dir)
    if settings.database_url:
        with TemporaryDirectory() as folder:  # the running service has locked the real one
            Database(Path(folder), settings.database_url.get_secret_value()).close()
        return "Postgres answers."
    file = settings.data_dir.resolve() / "queue.sqlite"
    try:
        with closing(sqlite3.connect(file)) as database:
            database.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.DatabaseError as error:
        raise Refusal(
            f"{file}: {error}. Stop the service and delete it: it holds only work in flight."
        ) from None
    return f"SQLite, {file}"


async def _check_model() -> str:
    settings = await probe_model()
    return f"{settings.model} answers, through {settings.provider}."


async def _check_settings() -> str:
    if not from_environment(SiteSettings).has_credentials:
        raise Refusal(
            "There is no App yet: run drafthand serve and open the link that it prints. "
            "The terminal and the Action need none."
        )
    settings = from_environment(ServiceSettings)
    return f"App {settings.app_id} at {settings.github_api_url}"
