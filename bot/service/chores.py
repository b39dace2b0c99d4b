"""Work that is done again and again in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.engine.refusal import Refusal

log = logging.getLogger(__name__)


@contextmanager
def every(seconds: float, chore: Callable[[], Awaitable[None]]) -> Iterator[None]:
    """From now until the block ends. One failure does not stop the next round."""

    async def repeat() -> None:
        while True:
            try:
                await chore()
            except Refusal as refusal:
                log.warning("A background chore failed. %s", refusal)
            except Exception:
                log.exception("A background chore failed")
            await asyncio.sleep(seconds)

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()
