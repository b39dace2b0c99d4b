"""The sandbox's entry point: a GitHub, a model and the real service, all on loopback."""

import itertools
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import httpx
from starlette.applications import Starlette
from starlette.middleware.trustedhost import TrustedHostMiddleware

from bot.sandbox.github.auth import DEFAULT_PERMISSIONS
from bot.sandbox.github.git import Files
from bot.sandbox.github.routes import ROUTES
from bot.sandbox.github.site import GitHub
from bot.sandbox.github.webhooks import Delivery
from bot.sandbox.model import ScriptedModel
from bot.sandbox.people.repository import Repository
from bot.sandbox.people.stage import Stage
from bot.sandbox.server import LOOPBACK, BackgroundServer
from bot.sandbox.service import PATIENCE, POLL_INTERVAL, Service

WEBHOOK_TIMEOUT = 10


class Sandbox:
    """Use it in a `with` block. Everything it writes goes under `root`."""

    def __init__(
        self, root: Path, permissions: Mapping[str, str] = DEFAULT_PERMISSIONS, port: int = 0
    ) -> None:
        self.root = root.resolve()
        self._server = BackgroundServer(port)
        # Plain HTTP on loopback: skip the proxies, and the time it takes to load certificates.
        self._http = httpx.Client(timeout=WEBHOOK_TIMEOUT, trust_env=False, verify=False)
        self._turns = itertools.count()
        self.url = self._server.url
        self.github = GitHub(self.url, self.root / "github", permissions, self._http)
        self.model = ScriptedModel()
        self.application = Starlette(routes=[*self.model.routes, *ROUTES])
        # A web site could otherwise reach it, by pointing a name of its own at loopback.
        self.application.add_middleware(
            TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"]
        )
        self.application.state.github = self.github
        self.faults = self.github.faults
        self.calls = self.github.calls
        self.deliveries = self.github.webhooks.deliveries
        self.services: list[Service] = []
        self.patience = PATIENCE
        """How many seconds `settle` waits before it gives up."""

    def __enter__(self) -> Self:
        self._server.start(self.application)
        return self

    def __exit__(self, *exception: object) -> None:
        for service in self.services:
            service.kill()
        self._server.stop()
        self.github.webhooks.close()
        self._http.close()

    @property
    def latency(self) -> float:
        """Seconds added to every API and git request."""
        return self.github.latency

    @latency.setter
    def latency(self, seconds: float) -> None:
        self.github.latency = seconds

    def environment(self) -> dict[str, str]:
        """The settings that point Drafthand at this sandbox."""
        app = self.github.app
        return {
            "DRAFTHAND_APP_ID": str(app.id),
            "DRAFTHAND_PRIVATE_KEY": app.pem,
            "DRAFTHAND_WEBHOOK_SECRET": app.webhook_secret,
            "DRAFTHAND_GITHUB_API_URL": self.github.api_url,
            "ANTHROPIC_API_KEY": self.model.api_key,
            "ANTHROPIC_BASE_URL": self.url,
        }

    def start_service(self, **settings: str | None) -> Service:
        """Run the real service and send it the webhooks. A setting of None is left unset."""
        merged = {**self.environment(), **settings}
        environment = {name: value for name, value in merged.items() if value is not None}
        service = Service(self.root / f"service-{len(self.services) + 1}", environment, self._http)
        self.services.append(service)
        self.github.app.webhook_url = self.github.app.webhook_url or f"{service.url}/webhook"
        self.github.webhooks.route = self._next_webhook_url
        service.start()
        return service

    def create_repository(
        self, full_name: str, files: Files | None = None, default_branch: str = "main"
    ) -> Repository:
        """With the App installed. It holds a README by default, and no commit if given `{}`."""
        record = self.github.create_repository(full_name, default_branch)
        repository = Repository(Stage(self.github, record, self.settle))
        if files is None:
            files = {"README.md": f"# {record.name}\n"}
        if files:
            repository.push(files, "Start the project", wait=False)
        return repository

    def redeliver(self, delivery: Delivery, *, new_guid: bool = False, wait: bool = True) -> None:
        webhooks = self.github.webhooks
        if new_guid:
            webhooks.send(Delivery(delivery.event, delivery.payload))
        else:
            webhooks.redeliver(delivery)
        if wait:
            self.settle()

    def wait_for_deliveries(self) -> None:
        """Wait until the webhooks so far are answered, though their jobs may still be running."""
        self.github.webhooks.drain()

    def busy(self) -> bool:
        """Whether the bot has work in hand, or has just done something that may set off more."""
        sent = len(self.deliveries)
        self.wait_for_deliveries()
        working = any(service.process and service.jobs() != 0 for service in self.services)
        return working or sent != len(self.deliveries)

    def settle(self) -> None:
        """Wait until the bot has done all it was asked, and all that its own actions set off."""
        deadline = time.monotonic() + self.patience
        while self.busy():
            if time.monotonic() > deadline:
                busy = [service for service in self.services if service.jobs()]
                raise (busy or self.services)[0].failure(f"is still busy after {self.patience:g} s")
            time.sleep(POLL_INTERVAL)

    def _next_webhook_url(self) -> str:
        """The running services take turns. Whatever address the App names, none goes elsewhere."""
        running = [service for service in self.services if service.process] or self.services
        return f"{running[next(self._turns) % len(running)].url}/webhook"
