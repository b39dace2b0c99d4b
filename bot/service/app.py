"""The HTTP service. It checks a delivery, stores the job it asks for, and answers at once."""

import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import ValidationError

from bot.adapters.model.settings import ModelSettings
from bot.conversation.events import job_for
from bot.service.queue import Queue
from bot.service.settings import ServiceSettings
from bot.service.worker import Worker

_LARGEST_DELIVERY = 25 * 2**20  # GitHub's own limit


def create_app(settings: ServiceSettings, models: ModelSettings) -> FastAPI:
    worker = Worker(settings, models)
    queue = Queue(worker.work)
    secret = settings.webhook_secret.get_secret_value().encode()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with queue.running(settings.data_dir):
            yield
        await worker.close()

    async def webhook(request: Request) -> Response:
        headers = request.headers
        if int(headers.get("content-length", _LARGEST_DELIVERY + 1)) > _LARGEST_DELIVERY:
            return PlainTextResponse("A delivery states its length, at most 25 MB.", 413)
        body = await request.body()
        signature = "sha256=" + hmac.digest(secret, body, "sha256").hex()
        if not hmac.compare_digest(
            signature.encode(), headers.get("x-hub-signature-256", "").encode()
        ):
            return PlainTextResponse("The signature does not match the webhook secret.", 401)
        event, delivery = headers.get("x-github-event", ""), headers.get("x-github-delivery", "")
        try:
            job = job_for(event, body, delivery, settings.command)
        except ValidationError:
            return PlainTextResponse("This is not a GitHub event in JSON.", 400)
        if job is None:
            return Response(status_code=204)
        worker.acknowledge(job)
        await queue.add(job)
        return Response(status_code=202)

    async def health(_: Request) -> Response:
        return JSONResponse({"status": "ok", "jobs": await queue.depth()})

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_route("/webhook", webhook, methods=["POST"])
    app.add_route("/healthz", health)
    return app
