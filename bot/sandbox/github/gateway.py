"""What every API and git request goes through: the log, the latency and a worker thread."""

import asyncio
import gzip
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from bot.sandbox.github.errors import Refusal
from bot.sandbox.github.site import Call, GitHub

REST_PREFIX = "/api/v3"


@dataclass
class Incoming:
    """A request, read to its end."""

    github: GitHub
    http: Request
    content: bytes
    call: Call

    @property
    def authorization(self) -> str:
        return self.http.headers.get("Authorization", "")


Handler = Callable[[Incoming], Response]


def route(kind: Literal["api", "git"], methods: list[str], path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        github: GitHub = request.app.state.github
        path = request.scope["path"].removeprefix(REST_PREFIX)
        call = Call(kind, request.method, path, dict(request.query_params), time.monotonic())
        try:
            content = await request.body()
        except ClientDisconnect:
            return Response(status_code=400)
        github.calls.append(call)
        await asyncio.sleep(github.latency)
        response = await run_in_threadpool(
            _answer, handler, Incoming(github, request, content, call)
        )
        call.status = response.status_code
        return response

    return Route(path, endpoint, methods=methods)


def _answer(handler: Handler, incoming: Incoming) -> Response:
    if incoming.http.headers.get("Content-Encoding") == "gzip":
        incoming.content = gzip.decompress(incoming.content)
    try:
        return handler(incoming)
    except Refusal as refusal:
        return _git_error(refusal) if incoming.call.kind == "git" else _api_error(refusal)


def _api_error(refusal: Refusal) -> Response:
    body: dict[str, object] = {"message": refusal.message, "status": str(refusal.status)}
    if refusal.errors:
        body["errors"] = refusal.errors
    return JSONResponse(body, refusal.status, refusal.headers)


def _git_error(refusal: Refusal) -> Response:
    challenge = {"WWW-Authenticate": 'Basic realm="GitHub"'}
    headers = challenge if refusal.status == 401 else refusal.headers
    return PlainTextResponse(refusal.message, refusal.status, headers)
