"""Every address that the stand-in serves."""

from starlette.responses import Response

from bot.sandbox.github import transport
from bot.sandbox.github.api import (
    apps,
    checks,
    comments,
    hooks,
    issues,
    manifests,
    operations,
    pulls,
    repositories,
)
from bot.sandbox.github.errors import not_found
from bot.sandbox.github.gateway import Incoming, route


def unknown(incoming: Incoming) -> Response:
    raise not_found()


ROUTES = [
    *apps.api.routes,
    *checks.api.routes,
    *comments.api.routes,
    *hooks.api.routes,
    *issues.api.routes,
    *pulls.api.routes,
    *repositories.api.routes,
    *manifests.ROUTES,
    *transport.ROUTES,
    operations.ROUTE,
    route("api", ["GET", "POST", "PUT", "PATCH", "DELETE"], "/api/{rest:path}", unknown),
]
