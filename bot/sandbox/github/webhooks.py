"""Signed webhook deliveries: sent in order from one thread, recorded, and never retried."""

import hmac
import json
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import httpx

from bot.sandbox.github.auth import ACTIONS_LOGIN, App
from bot.sandbox.github.faults import Faults
from bot.sandbox.github.records import Json, Record

UNREACHABLE = 0


@dataclass(eq=False)
class Delivery(Record):
    event: str
    payload: Json = field(repr=False)
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))
    redelivery: bool = False
    status: int | None = None
    """The answer's status, or UNREACHABLE. None until it is sent."""

    @property
    def action(self) -> str:
        return str(self.payload["action"])


class Webhooks:
    def __init__(self, app: App, faults: Faults, http: httpx.Client) -> None:
        self.deliveries: list[Delivery] = []
        self.route: Callable[[], str] | None = None
        """Picks the address for each delivery. Without it, deliveries are only recorded."""
        self._faults = faults
        self._app = app
        self._http = http
        self._sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="webhooks")

    def notify(self, event: str, payload: Json) -> None:
        if self._app.hears(event) and payload["sender"]["login"] != ACTIONS_LOGIN:
            self.send(Delivery(event, payload))

    def redeliver(self, delivery: Delivery) -> Delivery:
        return self.send(Delivery(delivery.event, delivery.payload, delivery.guid, redelivery=True))

    def send(self, delivery: Delivery) -> Delivery:
        if self.route:
            self._sender.submit(self._post, delivery, self.route)
        self.deliveries.append(delivery)
        return delivery

    def drain(self) -> None:
        """Wait until every delivery so far has been answered or has failed."""
        self._sender.submit(lambda: None).result()

    def close(self) -> None:
        self._sender.shutdown(cancel_futures=True)

    def _post(self, delivery: Delivery, route: Callable[[], str]) -> None:
        if self._faults.drops(delivery.event):
            delivery.status = UNREACHABLE
            return
        body = json.dumps(delivery.payload, ensure_ascii=False).encode()
        signature = hmac.new(self._app.webhook_secret.encode(), body, "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "User-Agent": "GitHub-Hookshot/sandbox",
            "X-GitHub-Delivery": delivery.guid,
            "X-GitHub-Event": delivery.event,
            "X-Hub-Signature-256": f"sha256={signature}",
        }
        try:
            delivery.status = self._http.post(route(), content=body, headers=headers).status_code
        except httpx.TransportError:
            delivery.status = UNREACHABLE
