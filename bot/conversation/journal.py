"""Checkpoints. An interrupted job starts again from the top and finds its results by name."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.engine.model import Answer, Model, Request

T = TypeVar("T")


async def _forget(name: str, value: Any) -> None:
    """For hosts that never restart a job."""


@dataclass
class Journal:
    earlier: dict[str, Any] = field(default_factory=dict)
    """What interrupted tries at this job saved, as JSON values."""
    save: Callable[[str, Any], Awaitable[None]] = _forget

    @property
    def resumed(self) -> bool:
        return bool(self.earlier)

    async def once(self, name: str, kind: type[T], make: Callable[[], Awaitable[T]]) -> T:
        """What `make` returns, unless an earlier try got that far."""
        adapter: TypeAdapter[T] = _adapter(kind)
        if name in self.earlier:
            return adapter.validate_python(self.earlier[name])
        value = await make()
        await self.save(name, adapter.dump_python(value, mode="json"))
        return value

    async def pin(self, name: str, value: T) -> T:
        """`value`, unless an earlier try had its own."""
        return await self.once(name, type(value), lambda: asyncio.sleep(0, value))


@dataclass(frozen=True)
class Checkpointed:
    """A model whose finished calls are never paid for twice."""

    model: Model
    journal: Journal

    async def ask(self, request: Request) -> Answer:
        name = f"answer/{request.key}"
        return await self.journal.once(name, Answer, lambda: self.model.ask(request))


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
