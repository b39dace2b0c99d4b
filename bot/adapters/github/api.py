"""Requests to GitHub: deadlines, rate limits, paging, and writes that happen once."""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import httpx
from githubkit import GitHubCore, UnauthAuthStrategy
from githubkit.exception import RateLimitExceeded, RequestError, RequestFailed

from bot.adapters.github.tokens import Token
from bot.engine.refusal import Refusal

Json = Any
Recover = Callable[[], Awaitable[Json | None]]

_API_VERSION = "2022-11-28"  # the newest that every Enterprise Server has
_TRIES = 12
_DEADLINE_SECONDS = 60
_REQUESTS_AT_ONCE = 25  # GitHub allows an installation 100, and there may be several nodes
_LONGEST_WAIT_SECONDS = 3660  # GitHub's hourly limit always resets within this


class GitHubError(Refusal):
    def __init__(self, status: int | None, message: str) -> None:
        advice = {
            None: "Try again later.",
            401: "Its credentials need attention: run drafthand doctor on the server.",
            403: "Check the permissions that this installation has been granted.",
        }
        answered = f"answered {status}" if status else "could not be reached"
        super().__init__(f"GitHub {answered}: {message}. {advice.get(status, '')}".strip())
        self.status = status

    @property
    def may_pass(self) -> bool:
        """Whether the same request could succeed later."""
        return self.status is None or self.status >= 500 or self.status in (401, 429)


@dataclass(eq=False)
class Allowance:
    """GitHub counts an installation's requests together, whichever token makes them."""

    limited_until: float = 0.0
    requests: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(_REQUESTS_AT_ONCE)
    )

    def suspend(self, seconds: float) -> None:
        until = time.time() + min(seconds, _LONGEST_WAIT_SECONDS)
        self.limited_until = max(self.limited_until, until)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self.requests:
            while (wait := self.limited_until - time.time()) > 0:  # noqa: ASYNC110 - it can grow
                await asyncio.sleep(wait)
            yield


class Connection(GitHubCore[UnauthAuthStrategy]):
    """One pool of connections for all tasks. githubkit's own is tied to the task that opened it."""

    def __init__(self, api_url: str, patience: float = 0) -> None:
        """`patience` is how many seconds of an outage a request sits out, beyond its tries."""
        # Its retries would repeat writes, and its cache grows without bound.
        super().__init__(
            base_url=api_url, user_agent="drafthand", timeout=30, auto_retry=False, http_cache=False
        )
        self._client = httpx.AsyncClient(**self._get_client_defaults())
        self.patience = patience

    @asynccontextmanager
    async def get_async_client(self) -> AsyncGenerator[httpx.AsyncClient, None]:
        yield self._client

    async def close(self) -> None:
        await self._client.aclose()


class Api:
    """GitHub as one identity sees it."""

    def __init__(
        self, connection: Connection, token: Token, allowance: Allowance | None = None
    ) -> None:
        self._connection = connection
        self.token = token
        self.allowance = allowance or Allowance()

    async def get(self, path: str, **query: str | int) -> Json:
        return await self.send("GET", str(httpx.URL(path, params=query)))

    async def pages(self, path: str, **query: str | int) -> AsyncIterator[Json]:
        url: str | None = str(httpx.URL(path, params={"per_page": 100, **query}))
        while url:
            response = await self._persist("GET", url)
            for entry in response.json():
                yield entry
            url = response.links.get("next", {}).get("url")

    async def send(self, method: str, path: str, body: Json = None) -> Json:
        """Make a request that does no harm if it is repeated."""
        response = await self._persist(method, path, body)
        return response.json() if response.content else None

    async def create(self, path: str, body: Json, recover: Recover) -> Json:
        """POST something that must exist once. `recover` looks for it when the answer was lost."""
        return (await self._persist("POST", path, body, recover)).json()

    async def graphql(self, query: str, **variables: Json) -> Json:
        url = str(self._connection.config.base_url).removesuffix("/").removesuffix("/v3")
        answer = await self.send("POST", f"{url}/graphql", {"query": query, "variables": variables})
        if errors := answer.get("errors"):
            forbidden = errors[0].get("type") == "FORBIDDEN"
            raise GitHubError(403 if forbidden else 422, errors[0]["message"])
        return answer["data"]

    async def _persist(
        self, method: str, url: str, body: Json = None, recover: Recover | None = None
    ) -> httpx.Response:
        # A write that keeps failing while `recover` gets its answers is no outage.
        patient_until = time.monotonic() + (0 if recover else self._connection.patience)
        for tries in count(1):
            async with self.allowance.turn():
                token = await self.token.get()
                response, wait = await self._try(method, url, body, token)
            status = response.status_code if response else None
            if response and wait is None and response.is_success:
                return response
            error = GitHubError(status if wait is None else 429, _explanation(response))
            if not error.may_pass:
                break
            if wait is not None:
                self.allowance.suspend(wait)
            elif status == 401:
                self.token.reject(token)
            else:
                await asyncio.sleep(_pause(tries))
                if recover and (found := await recover()) is not None:
                    return httpx.Response(200, json=found)
            if tries >= _TRIES and (status == 401 or time.monotonic() >= patient_until):
                break
        raise error

    async def _try(
        self, method: str, url: str, body: Json, token: str
    ) -> tuple[httpx.Response | None, float | None]:
        """The response, if any came, and how many seconds a rate limit asks us to wait."""
        headers = {"Authorization": f"Bearer {token}", "X-GitHub-Api-Version": _API_VERSION}
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):  # httpx only times each read
                answer = await self._connection.arequest(method, url, json=body, headers=headers)
        except RateLimitExceeded as error:
            return error.response.raw_response, max(error.retry_after.total_seconds(), 1)
        except RequestFailed as error:
            response = error.response.raw_response
            limited = response.status_code == 429 or "secondary rate limit" in response.text
            return response, 60 if limited else None
        except (RequestError, TimeoutError):
            return None, None
        response = answer.raw_response
        if url.endswith("/graphql") and b'"RATE_LIMITED"' in response.content:  # comes as a 200
            reset = float(response.headers.get("x-ratelimit-reset", time.time() + 60))
            return response, max(reset - time.time(), 1)
        return response, None


def _pause(tries: int) -> float:
    return random.uniform(0.05, 0.1) * min(1 << tries, 200)


def _explanation(response: httpx.Response | None) -> str:
    if response is None:
        return "no answer came"
    with suppress(ValueError, KeyError, TypeError):
        return str(response.json()["message"]).rstrip(".")
    return response.reason_phrase
