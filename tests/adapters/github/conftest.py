"""GitHub as respx plays it, and a clock that only moves when something waits."""

import asyncio
import itertools
import time
from types import SimpleNamespace

import pytest
import respx

from bot.adapters.github import api as api_module
from bot.adapters.github.api import Api, Connection
from bot.adapters.github.tokens import Token

URL = "http://127.0.0.1:9"


@pytest.fixture
def github():
    with respx.mock(base_url=URL, assert_all_called=False) as router:
        yield router


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits, start = [], time.time()

    async def sleep(seconds):
        waits.append(seconds)

    def now():
        return start + sum(waits)

    monkeypatch.setattr(api_module, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    monkeypatch.setattr(api_module, "time", SimpleNamespace(time=now, monotonic=now))
    return waits


@pytest.fixture
async def connection(github):
    connection = Connection(URL)
    yield connection
    await connection.close()


@pytest.fixture
def api(connection):
    minted = itertools.count(1)
    return Api(connection, Token(lambda: asyncio.sleep(0, f"token-{next(minted)}"), 3600))
