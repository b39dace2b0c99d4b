"""The HTTP service. It checks a delivery, stores the job it asks for, and answers at once."""

import gc
import hmac
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import ValidationError

from bot.adapters.model.settings import ModelSettings
from bot.conversation.events import job_for
from bot.conversation.jobs import CommandJob
from bot.service import metrics
from bot.service.chores import every
from bot.service.database import Database
from bot.service.logs import configure_logs
from bot.service.queue import Queue
from bot.service.redelivery import WINDOW, Redelivery
from bot.service.settings import ServiceSettings
from bot.service.worker import Worker

log = logging.getLogger(__name__)

_LARGEST_DELIVERY = 25 * 2**20  # GitHub's own limit
_SWEEP_SECONDS = 120
_TIDY_SECONDS = 300
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # a large specification is many objects, and no garbage


class Service:
    def __init__(self, settings: ServiceSettings, models: ModelSettings) -> None:
        url = settings.database_url.get_secret_value() if settings.database_url else None
        self._settings = settings
        self._webhook_secret = settings.webhook_secret.get_secret_value()
        self._secrets = list(filter(None, [self._webhook_secret, models.key, url]))
        self._worker = Worker(settings, models)
        self._queue = Queue(self._worker.work, Database(settings.data_dir, url))

    @asynccontextmanager
    async def lifespan(self, _: FastAPI) -> AsyncIterator[None]:
        configure_logs(self._secrets)  # only now has uvicorn set up its own
        sweep = Redelivery(self._worker.app.api).sweep
        async with self._queue.running():
            gc.freeze()  # or every full collection stops to walk all that was imported
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            with every(_SWEEP_SECONDS, sweep), every(_TIDY_SECONDS, self._tidy):
                yield
        await self._worker.close()

    async def webhook(self, request: Request) -> Response:
        response = await self._receive(request)
        metrics.DELIVERIES.labels(response.status_code).inc()
        return response

    async def health(self, _: Request) -> Response:
        return JSONResponse({"status": "ok", "jobs": await self._queue.depth()})

    async def measurements(self, _: Request) -> Response:
        metrics.DEPTH.set(await self._queue.depth())
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    async def _receive(self, request: Request) -> Response:
        headers = request.headers
        if int(headers.get("content-length", _LARGEST_DELIVERY + 1)) > _LARGEST_DELIVERY:
            return PlainTextResponse("A delivery states its length, at most 25 MB.", 413)
        body = await request.body()
        signature = "sha256=" + hmac.digest(self._webhook_secret.encode(), body, "sha256").hex()
        if not hmac.compare_digest(
            signature.encode(), headers.get("x-hub-signature-256", "").encode()
        ):
            return PlainTextResponse("The signature does not match the webhook secret.", 401)
        event, delivery = headers.get("x-github-event", ""), headers.get("x-github-delivery", "")
        try:
            job = job_for(event, body, delivery, self._settings.command)
        except ValidationError:
            return PlainTextResponse("This is not a GitHub event in JSON.", 400)
        if job is None:
            return Response(status_code=204)
        account, allowed = (
            job.repository.full_name.partition("/")[0],
            self._settings.allowed_accounts,
        )
        if allowed and account.lower() not in allowed:
            log.info("%s is not an allowed account", account, extra={"delivery": delivery})
            return Response(status_code=204)
        if isinstance(job, CommandJob):
            self._worker.acknowledge(job)
        await self._queue.add(job.model_copy(update={"delivery": delivery}))
        return Response(status_code=202)

    async def _tidy(self) -> None:
        await self._queue.forget(after=WINDOW + timedelta(days=1))
        await self._worker.clones.trim()


def create_app(settings: ServiceSettings, models: ModelSettings) -> FastAPI:
    service = Service(settings, models)
    app = FastAPI(lifespan=service.lifespan, openapi_url=None)
    app.add_route("/webhook", service.webhook, methods=["POST"])
    app.add_route("/healthz", service.health)
    app.add_route("/metrics", service.measurements)
    return app
