"""GraphQL, without a GraphQL engine: each operation is recognised by the field it asks for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import yaml
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.sandbox.github.api.rest import LARGEST_PAGE_SIZE, Body, read
from bot.sandbox.github.auth import Token
from bot.sandbox.github.errors import Refusal
from bot.sandbox.github.gateway import GRAPHQL_PATH, Incoming, route
from bot.sandbox.github.records import Json
from bot.sandbox.github.site import GitHub


class Document(Body):
    query: str
    variables: Json | None = None


@dataclass(frozen=True)
class Operation:
    github: GitHub
    token: Token
    document: Document

    def mentions(self, field: str) -> bool:
        return re.search(rf"\b{field}\b", self.document.query) is not None

    def arguments(self, field: str) -> Json:
        """With its variables filled in. Written with commas, an argument list is also YAML."""
        written = re.search(rf"\b{field}\s*\(([^)]*)\)", self.document.query)
        return dict(self._filled(yaml.safe_load(f"{{{written[1]}}}"))) if written else {}

    def connection(self, field: str, nodes: list[Json]) -> Json:
        """One page of a list. A cursor is the id of the node it follows."""
        if not self.mentions(field):
            return {}
        wanted = self.arguments(field)
        if not 0 < wanted.get("first", 0) <= LARGEST_PAGE_SIZE:
            message = f"The `{field}` connection needs a `first` value of 1 to {LARGEST_PAGE_SIZE}."
            raise failure("EXCESSIVE_PAGINATION", message)
        cursors = [None, *(node["id"] for node in nodes)]
        start = cursors.index(wanted.get("after"))
        end = min(start + wanted["first"], len(nodes))
        info = {"hasNextPage": end < len(nodes), "endCursor": cursors[end]}
        return {"nodes": nodes[start:end], "pageInfo": info, "totalCount": len(nodes)}

    def selected(self, value: Any) -> Any:
        """Without the fields that the query never names."""
        if isinstance(value, dict):
            return {key: self.selected(each) for key, each in value.items() if self.mentions(key)}
        return list(map(self.selected, value)) if isinstance(value, list) else value

    def _filled(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._filled(each) for key, each in value.items()}
        if isinstance(value, str) and value.startswith("$"):
            return (self.document.variables or {}).get(value[1:])
        return value


Resolver = Callable[[Operation], Json]


def failure(kind: str, message: str) -> Refusal:
    return Refusal(422, message, graphql_type=kind)


def endpoint(resolvers: dict[str, Resolver]) -> Route:
    def answer(request: Incoming) -> Response:
        token = request.github.app.verify_token(request.authorization)
        operation = Operation(request.github, token, read(request, Document))
        for field, resolve in resolvers.items():
            if operation.mentions(field):
                return JSONResponse({"data": operation.selected(resolve(operation))})
        raise failure("UNDEFINED_FIELD", f"The sandbox only knows {', '.join(resolvers)}.")

    return route("api", ["POST"], GRAPHQL_PATH, answer)
