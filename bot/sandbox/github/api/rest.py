"""How a REST endpoint is declared: its address, who may call it, its body and its pages."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.sandbox.github.auth import Token
from bot.sandbox.github.errors import Refusal
from bot.sandbox.github.gateway import REST_PREFIX, Handler, Incoming, route
from bot.sandbox.github.records import Issue, Json, Pull, Repository

DEFAULT_PAGE_SIZE = 30
LARGEST_PAGE_SIZE = 100


class Body(BaseModel, strict=True):
    """A request's JSON. Wrong types are refused and unknown fields ignored, as on GitHub."""


B = TypeVar("B", bound=BaseModel)
T = TypeVar("T")


@dataclass
class RepoRequest(Incoming):
    """A request about a repository, from a token that reaches it."""

    repo: Repository
    token: Token

    @property
    def by(self) -> str:
        return self.token.login

    @property
    def issue(self) -> Issue:
        return self.repo.issue(self["number"])

    @property
    def pull(self) -> Pull:
        return self.repo.pull(self["number"])

    def __getitem__(self, path_parameter: str) -> Any:
        return self.http.path_params[path_parameter]

    def require_on(self, issue: Issue, level: str) -> None:
        """The issue endpoints need the permission of whichever kind the number turns out to be."""
        self.token.require("pull_requests" if isinstance(issue, Pull) else "issues", level)


RepoHandler = Callable[[RepoRequest], Response]


class Api:
    """Collects one module's endpoints. Each is declared as "METHOD /path"."""

    def __init__(self) -> None:
        self.routes: list[Route] = []

    def public(self, address: str) -> Callable[[Handler], None]:
        method, path = address.split()

        def register(handler: Handler) -> None:
            self.routes.append(route("api", [method], REST_PREFIX + path, handler))

        return register

    def app(self, address: str) -> Callable[[Handler], None]:
        """For the App itself, which proves who it is with a JWT."""

        def register(handler: Handler) -> None:
            @self.public(address)
            def guarded(incoming: Incoming) -> Response:
                incoming.github.app.verify_jwt(incoming.authorization)
                return handler(incoming)

        return register

    def repo(self, address: str, needs: str = "metadata:read") -> Callable[[RepoHandler], None]:
        """For an installation token, at a path under /repos/{owner}/{repo}."""
        method, _, path = address.partition(" ")

        def register(handler: RepoHandler) -> None:
            @self.public(f"{method} /repos/{{owner}}/{{repo}}{path}")
            def guarded(incoming: Incoming) -> Response:
                token = incoming.github.app.verify_token(incoming.authorization)
                repo = incoming.github.repository(incoming.repository_name, token)
                token.require(*needs.split(":"))
                with repo.lock:
                    return handler(RepoRequest(**vars(incoming), repo=repo, token=token))

        return register


def read(incoming: Incoming, shape: type[B]) -> B:
    if incoming.content and incoming.call.body is None:
        raise Refusal(400, "Problems parsing JSON")
    try:
        return shape.model_validate(incoming.call.body or {})
    except ValidationError as error:
        faults = [f"{'/'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors()]
        raise Refusal(422, "\n".join(["Invalid request.\n", *faults])) from error


def page_size(incoming: Incoming) -> int:
    return min(int(incoming.call.query.get("per_page", DEFAULT_PAGE_SIZE)), LARGEST_PAGE_SIZE)


def links(incoming: Incoming, parameter: str, targets: dict[str, int]) -> dict[str, str]:
    header = ", ".join(
        f'<{incoming.http.url.include_query_params(**{parameter: target})}>; rel="{relation}"'
        for relation, target in targets.items()
    )
    return {"Link": header} if header else {}


def page(
    incoming: Incoming, records: Sequence[T], show: Callable[[T], Json], under: str | None = None
) -> Response:
    """One page, as a bare list or, for the endpoints that count their results, under a key."""
    size, number = page_size(incoming), int(incoming.call.query.get("page", 1))
    last = math.ceil(len(records) / size)
    targets = {"next": number + 1, "last": last} if number < last else {}
    targets |= {"prev": number - 1, "first": 1} if number > 1 else {}
    shown = [show(record) for record in records[(number - 1) * size : number * size]]
    body = {"total_count": len(records), under: shown} if under else shown
    return JSONResponse(body, headers=links(incoming, "page", targets))
