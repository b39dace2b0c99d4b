"""One of several processes on Postgres. It is alive for as long as it holds its advisory lock."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import psycopg

log = logging.getLogger(__name__)

_DEADLINE_SECONDS = 15
_SILENCE_SECONDS = 30  # after which Postgres frees the lock of a host that has vanished
_HEARTBEAT_SECONDS = 0.5


class Node:
    def __init__(self, connection: psycopg.AsyncConnection[Any]) -> None:
        self._connection = connection

    async def is_dead(self, name: str) -> bool:
        """A shared lock, so that two who ask do not take each other for its owner."""
        return await self.ask("pg_try_advisory_xact_lock_shared(hashtextextended(%s, 0))", name)

    async def ask(self, question: str, *values: str) -> bool:
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                rows = await self._connection.execute(f"SELECT {question}", values)
                return await rows.fetchone() == (True,)
        except (psycopg.Error, TimeoutError) as error:
            # The others now take this node for dead. To drain would be to do its jobs twice.
            log.critical("Lost the connection to Postgres, and so this node's jobs: %r", error)
            os._exit(1)

    async def beat(self) -> None:
        while await self.ask("true"):  # noqa: ASYNC110
            await asyncio.sleep(_HEARTBEAT_SECONDS)


@asynccontextmanager
async def joined(url: str, name: str) -> AsyncIterator[Node]:
    connection = await psycopg.AsyncConnection.connect(
        url, autocommit=True, connect_timeout=_DEADLINE_SECONDS
    )
    async with connection:
        await connection.execute(f"SET idle_session_timeout = '{_SILENCE_SECONDS}s'")
        await connection.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [name])
        node = Node(connection)
        heartbeat = asyncio.create_task(node.beat())
        try:
            yield node
        finally:
            heartbeat.cancel()
            await asyncio.wait([heartbeat])
