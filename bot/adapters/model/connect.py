"""The configured model: loaded on first use, retried, timed, and explained when it fails."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from tenacity import (
    AsyncRetrying,
    RetryCallState,
    before_sleep_log,
    retry_if_exception,
    stop_after_attempt,
    stop_before_delay,
    wait_exponential,
    wait_random,
)

from bot.adapters.model.faults import Fault, explain
from bot.adapters.model.settings import ModelSettings
from bot.engine.model import Answer, ModelError, Request

log = logging.getLogger(__name__)

# About 0.1, 0.6, 4, 22 and 30 seconds: a blip is hardly noticed, and an overload gets a minute.
BACKOFF = wait_exponential(multiplier=0.1, exp_base=6, max=30) + wait_random(0, 0.1)
WITHOUT_SEARCH = ("bedrock", "openai")


class Backend(Protocol):
    """One provider's protocol. Each call is a single try, and raises `Fault` if it fails."""

    async def answer(self, request: Request, model: str) -> Answer: ...

    async def probe(self, model: str) -> None: ...

    async def close(self) -> None: ...


class Connection:
    """A `Model` whose calls share one client, and so must share one event loop."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self._backend: Backend | None = None
        self._loading = asyncio.Lock()

    async def ask(self, request: Request) -> Answer:
        if request.search and self.settings.provider in WITHOUT_SEARCH:
            raise ModelError(
                f"The {self.settings.provider} provider has no web search. "
                "Turn off web_search in .github/drafthand.yml."
            )
        backend = await self._loaded()
        model = self.settings.model_for(request.role)
        started = time.monotonic()
        answer = await self._with_retries(backend, request, model)
        return replace(answer, model=model, seconds=time.monotonic() - started)

    async def warm_up(self) -> None:
        """Load the client ahead of need. Bad settings are left for the first call to report."""
        with suppress(ModelError):
            await self._loaded()

    async def probe(self) -> None:
        """Prove the key and each model by asking once for one token, or raise `ModelError`."""
        backend = await self._loaded()
        for model in dict.fromkeys([self.settings.model, self.settings.model_for("judge")]):
            try:
                await backend.probe(model)
            except Fault as fault:
                raise explain(fault, self.settings, model) from None

    async def close(self) -> None:
        if backend := self._backend:
            self._backend = None
            await backend.close()

    async def _loaded(self) -> Backend:
        async with self._loading:
            if self._backend is None:
                self._backend = await asyncio.to_thread(_load, self.settings)
            return self._backend

    async def _with_retries(self, backend: Backend, request: Request, model: str) -> Answer:
        deadline = self.settings.model_timeout
        tries = AsyncRetrying(
            retry=retry_if_exception(lambda error: isinstance(error, Fault) and error.transient),
            stop=stop_after_attempt(self.settings.model_retries + 1) | stop_before_delay(deadline),
            wait=_pause,
            before_sleep=before_sleep_log(log, logging.INFO),
            reraise=True,
        )
        try:
            async with asyncio.timeout(deadline):
                return await tries(backend.answer, request, model)
        except Fault as fault:
            raise explain(fault, self.settings, model) from None
        except TimeoutError:
            raise ModelError(
                f"The model did not finish within {deadline:g} seconds. "
                "Run the command again, or raise DRAFTHAND_MODEL_TIMEOUT."
            ) from None


def connect(settings: ModelSettings) -> Connection:
    """Costs nothing and cannot fail, so commands that never ask the model need no key."""
    return Connection(settings)


def _load(settings: ModelSettings) -> Backend:
    """Import and build the provider's client, which takes about a second."""
    if settings.provider == "anthropic" and not settings.key:
        raise ModelError(
            "This command needs a model, and no key is set. "
            "Set ANTHROPIC_API_KEY, or choose another provider with DRAFTHAND_PROVIDER."
        )
    if settings.provider in ("bedrock", "openai") and "model" not in settings.model_fields_set:
        raise ModelError(
            f"The {settings.provider} provider has its own names for models. Set DRAFTHAND_MODEL."
        )
    if settings.provider == "openai":
        from bot.adapters.model.chat import ChatCompletions

        return ChatCompletions(settings)
    from bot.adapters.model.claude import Claude

    return Claude(settings)


def _pause(state: RetryCallState) -> float:
    """As long as the provider asks, or else longer each time."""
    fault = state.outcome.exception() if state.outcome else None
    asked = fault.retry_after if isinstance(fault, Fault) else None
    return BACKOFF(state) if asked is None else asked
