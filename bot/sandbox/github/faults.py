"""Things that go wrong between the App and GitHub, on cue or at random from a seed."""

import math
import random
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from starlette.responses import Response

from bot.sandbox.github.auth import App
from bot.sandbox.github.errors import Refusal

LIMIT_SECONDS = 1


@dataclass(frozen=True)
class Interception:
    app: App
    proceed: Callable[[], Response]
    """Lets the request take effect."""
    authorization: str = ""


Fault = Callable[[Interception], Response]


def error_before(request: Interception) -> Response:
    raise Refusal(503, "No server is currently available to service your request.")


def error_after(request: Interception) -> Response:
    request.proceed()
    raise Refusal(502, "Server Error")


def primary_limit(request: Interception) -> Response:
    reset = math.ceil(time.time() + LIMIT_SECONDS)
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(reset)}
    raise Refusal(403, "API rate limit exceeded.", headers=headers, graphql_type="RATE_LIMITED")


def secondary_limit(request: Interception) -> Response:
    headers = {"Retry-After": str(LIMIT_SECONDS)}
    raise Refusal(403, "You have exceeded a secondary rate limit.", headers=headers)


def expired_tokens(request: Interception) -> Response:
    request.app.expire_tokens()
    return request.proceed()


def expired_token(request: Interception) -> Response:
    """Only the caller's. The App's own requests are signed afresh, and go through."""
    with suppress(Refusal):
        request.app.verify_token(request.authorization).expires = 0
    return request.proceed()


def refuse(status: int) -> Fault:
    def refused(request: Interception) -> Response:
        raise Refusal(status, "Refused")

    return refused


def before(action: Callable[[], object]) -> Fault:
    """Do something, such as push, just before the request takes effect."""

    def interrupted(request: Interception) -> Response:
        action()
        return request.proceed()

    return interrupted


def after(action: Callable[[], object]) -> Fault:
    """Do something, such as kill the service, between the request's effect and its answer."""

    def interrupted(request: Interception) -> Response:
        response = request.proceed()
        action()
        return response

    return interrupted


EVERY_FAULT = (error_before, error_after, primary_limit, secondary_limit, expired_token)


class Faults:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.pending: list[tuple[str, Fault]] = []
        self._pending_drops: list[str] = []
        self.at_random(seed=0, rate=0)

    def once(self, fault: Fault, at: str = "") -> None:
        """Strike the next request whose "METHOD /path" matches the regular expression `at`."""
        self.pending.append((at, fault))

    def drop_delivery(self, event: str) -> None:
        """Lose the next webhook of this event. The App's list of deliveries shows it as failed."""
        self._pending_drops.append(event)

    def at_random(
        self, seed: int, rate: float, among: Sequence[Fault] = EVERY_FAULT, drop_rate: float = 0
    ) -> None:
        """Strike this share of requests, and lose that share of deliveries."""
        self._dice = random.Random(seed)
        self._rate, self._among, self._drop_rate = rate, among, drop_rate

    def for_request(self, method: str, path: str) -> Fault | None:
        for pattern, fault in self.pending:
            if re.search(pattern, f"{method} {path}"):
                self.pending.remove((pattern, fault))
                return fault
        return self._dice.choice(self._among) if self._dice.random() < self._rate else None

    def drops(self, event: str) -> bool:
        if event in self._pending_drops:
            self._pending_drops.remove(event)
            return True
        return self._dice.random() < self._drop_rate
