"""Registering the App from a manifest: the browser's half, and the exchange of its code."""

import ipaddress
import secrets
from html import escape
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, Field, ValidationError, field_validator
from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from bot.sandbox.github.api.apps import show_app
from bot.sandbox.github.api.rest import Api
from bot.sandbox.github.auth import App
from bot.sandbox.github.errors import not_found
from bot.sandbox.github.gateway import Incoming

api = Api()


class Hook(BaseModel, extra="forbid"):
    url: str
    active: bool = True

    @field_validator("url")
    @classmethod
    def must_be_public(cls, url: str) -> str:
        host = urlsplit(url).hostname or "localhost"
        try:
            public = ipaddress.ip_address(host).is_global
        except ValueError:
            public = host != "localhost"
        if not public:
            raise ValueError("Hook url isn't reachable over the public Internet")
        return url


class Manifest(BaseModel, extra="forbid"):
    url: str
    name: str = Field("Drafthand", max_length=34)
    hook_attributes: Hook
    redirect_url: str
    callback_urls: list[str] = []
    setup_url: str | None = None
    description: str | None = None
    public: bool = False
    default_events: list[str] = []
    default_permissions: dict[str, str] = {}
    request_oauth_on_install: bool = False
    setup_on_update: bool = False


async def register(request: Request) -> Response:
    """Act as if the person had pressed "Create". The sandbox's one App takes on the manifest."""
    app: App = request.app.state.github.app
    form = parse_qs((await request.body()).decode())
    try:
        manifest = Manifest.model_validate_json(form.get("manifest", [""])[0])
    except ValidationError as error:
        return _page("Invalid GitHub App configuration", str(error), 422)
    app.name, app.owner = manifest.name, request.path_params.get("organisation", app.owner)
    app.permissions = {"metadata": "read", **manifest.default_permissions}
    app.events, app.webhook_url = manifest.default_events, manifest.hook_attributes.url
    app.manifest_code = secrets.token_hex(20)
    state = {name: value for name, value in request.query_params.items() if name == "state"}
    back = URL(manifest.redirect_url).include_query_params(code=app.manifest_code, **state)
    return RedirectResponse(back, 302)


async def offer_installation(request: Request) -> Response:
    app: App = request.app.state.github.app
    if request.path_params["slug"] != app.slug:
        return _page("Not Found", "There is no such App.", 404)
    return _page(f"Install {app.name}", "The sandbox installs it on every repository.", 200)


@api.public("POST /app-manifests/{code}/conversions")
def convert(request: Incoming) -> Response:
    app = request.github.app
    if request.http.path_params["code"] != app.manifest_code:
        raise not_found()
    app.manifest_code = None
    credentials = {
        "pem": app.pem,
        "webhook_secret": app.webhook_secret,
        "client_secret": secrets.token_hex(20),
    }
    return JSONResponse(show_app(request.github) | credentials, 201)


def _page(title: str, text: str, status: int) -> Response:
    return HTMLResponse(f"<!doctype html><h1>{escape(title)}</h1><pre>{escape(text)}</pre>", status)


ROUTES = [
    *api.routes,
    Route("/settings/apps/new", register, methods=["POST"]),
    Route("/organizations/{organisation}/settings/apps/new", register, methods=["POST"]),
    Route("/apps/{slug}/installations/new", offer_installation),
]
