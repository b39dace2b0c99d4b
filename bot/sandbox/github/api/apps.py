"""Endpoints about the App: who it is, where it is installed, and tokens for those places."""

from typing import Literal

from starlette.responses import JSONResponse, Response

from bot.sandbox.github import payloads
from bot.sandbox.github.api.rest import Api, Body, page, read
from bot.sandbox.github.auth import Token, grants
from bot.sandbox.github.errors import Refusal
from bot.sandbox.github.gateway import Incoming
from bot.sandbox.github.records import Installation, Json, find, timestamp
from bot.sandbox.github.site import GitHub

api = Api()

OUT_OF_REACH = (
    "There is at least one repository that does not exist "
    "or is not accessible to the parent installation."
)


class Narrowing(Body):
    repositories: list[str] | None = None
    repository_ids: list[int] | None = None
    permissions: dict[str, Literal["read", "write"]] | None = None


def show_app(github: GitHub) -> Json:
    app = github.app
    return {
        **app.summary,
        "client_id": app.client_id,
        "owner": payloads.user(app.owner),
        "html_url": f"{github.url}/apps/{app.slug}",
        "permissions": app.permissions,
        "events": app.events,
        "installations_count": len(app.installations),
    }


def show_installation(github: GitHub, installation: Installation) -> Json:
    return {
        "id": installation.id,
        "account": payloads.user(installation.account, "Organization"),
        "app_id": github.app.id,
        "app_slug": github.app.slug,
        "html_url": f"{github.url}/settings/installations/{installation.id}",
        "repository_selection": "all",
        "permissions": installation.permissions,
        "events": github.app.events,
        "suspended_at": None,
    }


@api.app("GET /app")
def get_app(request: Incoming) -> Response:
    return JSONResponse(show_app(request.github))


@api.app("GET /app/installations")
def list_installations(request: Incoming) -> Response:
    installations = list(request.github.app.installations.values())
    return page(request, installations, lambda each: show_installation(request.github, each))


@api.app("POST /app/installations/{id:int}/access_tokens")
def create_token(request: Incoming) -> Response:
    app, wanted = request.github.app, read(request, Narrowing)
    installation = find(app.installations.values(), request.http.path_params["id"])
    permissions = {**(wanted.permissions or installation.permissions), "metadata": "read"}
    if not all(grants(installation.permissions, *each) for each in permissions.items()):
        raise Refusal(422, "The permissions requested are not granted to this installation.")
    chosen = _chosen_repositories(request.github, installation, wanted)
    token = app.issue(Token(app.login, installation, permissions, chosen or None))
    shown = {
        "token": token.secret,
        "expires_at": timestamp(token.expires),
        "permissions": permissions,
        "repository_selection": "selected" if chosen else "all",
    }
    return JSONResponse(shown, 201)


@api.public("GET /users/{login}")
def get_user(request: Incoming) -> Response:
    """Needs no credentials, but refuses wrong ones, the App's JWT among them."""
    if request.authorization:
        request.github.app.verify_token(request.authorization)
    return JSONResponse(payloads.user(request.http.path_params["login"]))


def _chosen_repositories(github: GitHub, installation: Installation, wanted: Narrowing) -> set[int]:
    repos = list(github.repositories.values())
    ids = {repo.name: repo.id for repo in repos if repo.installation is installation}
    names, numbers = set(wanted.repositories or ()), set(wanted.repository_ids or ())
    if not (names <= ids.keys() and numbers <= set(ids.values())):
        raise Refusal(422, OUT_OF_REACH)
    return numbers | {ids[name] for name in names}
