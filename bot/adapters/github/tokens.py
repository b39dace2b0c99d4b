"""Credentials for GitHub. They are held in memory only, and never printed."""

import asyncio
import time
from collections.abc import Awaitable, Callable

Mint = Callable[[], Awaitable[str]]


class Token:
    """A credential that is minted on first use, and again when it is old or was rejected."""

    def __init__(self, mint: Mint, lifetime_seconds: float) -> None:
        self._mint = mint
        self._lifetime = lifetime_seconds
        self._minting = asyncio.Lock()
        self._value = ""
        self._expires = 0.0

    @classmethod
    def fixed(cls, value: str) -> "Token":
        return cls(lambda: asyncio.sleep(0, value), float("inf"))

    async def get(self) -> str:
        async with self._minting:
            if time.time() >= self._expires:
                self._value = await self._mint()
                self._expires = time.time() + self._lifetime
            return self._value

    def reject(self, value: str) -> None:
        if value == self._value:
            self._expires = 0.0
