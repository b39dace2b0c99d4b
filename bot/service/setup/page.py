"""The set-up page: a form, a look at what GitHub will be asked, and the way back from GitHub."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from bot.adapters.github.registration import redeem, website_of
from bot.engine.refusal import Refusal
from bot.service.settings import SiteSettings
from bot.service.setup.credentials import store
from bot.service.setup.manifest import manifest_for, read_address, read_organisation

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "Referrer-Policy": "strict-origin",  # the token is in the address
    "X-Frame-Options": "DENY",
}
_TEMPLATES = Environment(
    loader=PackageLoader("bot.service.setup"), autoescape=True, undefined=StrictUndefined
)


class SetupPage:
    def __init__(self, settings: SiteSettings, on_registered: Callable[[], None]) -> None:
        self.token = secrets.token_hex(20)
        self._state = secrets.token_hex(20)  # travels through GitHub, which the token does not
        self._settings = settings
        self._website = website_of(settings.github_api_url)
        self._on_registered = on_registered
        self.app = Starlette(
            routes=[
                Route("/setup", self._ask),
                Route("/setup/review", self._review),
                Route("/setup/done", self._finish),
                # A host may route no visitor to a service that does not look healthy.
                Route("/healthz", lambda _: JSONResponse({"status": "setup", "jobs": 0})),
                Route("/{anything:path}", lambda _: _page("locked", 503), methods=["GET", "POST"]),
            ]
        )

    async def _ask(self, request: Request) -> Response:
        if not _shows(request, "token", self.token):
            return _page("locked", 403)
        address = ""
        with suppress(Refusal):
            address = read_address(request.url.netloc, self._website)
        return self._form(request, address, organisation="")

    async def _review(self, request: Request) -> Response:
        if not _shows(request, "token", self.token):
            return _page("locked", 403)
        address, organisation = (
            request.query_params.get(field, "") for field in ("address", "organisation")
        )
        try:
            address = read_address(address, self._website)
            organisation = read_organisation(organisation)
        except Refusal as refusal:
            return self._form(request, address, organisation, refusal.message)
        # Behind a proxy the request may not say that the browser came by HTTPS.
        proxied = address.split("/")[2] == request.url.netloc
        here = address if proxied else str(request.base_url).rstrip("/")
        owner = f"/organizations/{organisation}" if organisation else ""
        return _page(
            "review",
            manifest=manifest_for(address, organisation, redirect_url=f"{here}/setup/done"),
            organisation=organisation,
            destination=f"{self._website}{owner}/settings/apps/new?state={self._state}",
            file=self._settings.credentials_file.resolve(),
        )

    async def _finish(self, request: Request) -> Response:
        if not _shows(request, "state", self._state):
            return _page("locked", 403)
        try:
            app = await redeem(self._settings.github_api_url, request.query_params.get("code", ""))
        except Refusal as refusal:
            return _page("failed", 502, problem=refusal.message)
        store(app, self._settings)
        self._on_registered()
        return RedirectResponse(app.installation_page, 303, _HEADERS)

    def _form(
        self, request: Request, address: str, organisation: str, problem: str = ""
    ) -> Response:
        return _page(
            "form",
            422 if problem else 200,
            token=self.token,
            website=self._website,
            origin=str(request.base_url).rstrip("/"),
            address=address,
            organisation=organisation,
            problem=problem,
        )


def _shows(request: Request, parameter: str, secret: str) -> bool:
    return secrets.compare_digest(request.query_params.get(parameter, "").encode(), secret.encode())


def _page(name: str, status: int = 200, **values: object) -> Response:
    return HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(values), status, _HEADERS)
