"""`drafthand serve`: run the App, and before that the set-up page if there is no App yet."""

import sys
from argparse import Namespace

import uvicorn
from starlette.types import ASGIApp

from bot.adapters.model.settings import ModelSettings
from bot.cli.environment import from_environment
from bot.engine.refusal import Refusal
from bot.service.app import create_app
from bot.service.settings import ServiceSettings, SiteSettings
from bot.service.setup.credentials import require_writable
from bot.service.setup.page import SetupPage


def run(options: Namespace) -> int:
    try:
        site, models = from_environment(SiteSettings), from_environment(ModelSettings)
        require_writable(site.data_dir)
        if site.has_credentials or _set_up(site, options):
            _server(create_app(from_environment(ServiceSettings), models), options).run()
    except Refusal as refusal:
        sys.exit(f"Drafthand cannot start. {refusal}")
    return 0


def _set_up(site: SiteSettings, options: Namespace) -> bool:
    """Serve the set-up page until it has registered an App. False if it was stopped first."""

    def registered() -> None:
        print(f"The App is registered. Its credentials are in {site.credentials_file}.", flush=True)
        server.should_exit = True

    page = SetupPage(site, registered)
    server = _server(page.app, options)
    host = "localhost" if options.host in ("0.0.0.0", "::", "::1") else options.host
    print(
        "Drafthand has no GitHub App yet. Register one here, and keep the link to yourself:\n\n"
        f"    http://{host}:{options.port}/setup?token={page.token}\n",
        flush=True,
    )
    server.run()
    return site.credentials_file.exists()


def _server(app: ASGIApp, options: Namespace) -> uvicorn.Server:
    config = uvicorn.Config(app, options.host, options.port, access_log=False, ws="none")
    return uvicorn.Server(config)
