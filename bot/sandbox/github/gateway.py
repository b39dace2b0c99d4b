"""What every API and git request goes through: the log, latency, faults and a worker thread."""

import asyncio
import gzip
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from bot.sandbox.github.errors import Refusal
from bot.sandbox.github.faults import Fault, Interception
from bot.sandbox.github.site import Call, CallKind, GitHub

REST_PREFIX = "/api/v3"
GRAPHQL_PATH = "/api/graphql"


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

    @property
    def repository_name(self) -> str:
        return "{owner}/{repo}".format_map(self.http.path_params)


Handler = Callable[[Incoming], Response]


def route(kind: CallKind, methods: list[str], path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            incoming = await _receive(kind, request)
        except ClientDisconnect:
            return Response(status_code=400)
        github, call = incoming.github, incoming.call
        fault = github.faults.for_request(call.method, call.path)
        call.fault = fault.__name__ if fault else None
        github.calls.append(call)
        await asyncio.sleep(github.latency)
        response = await run_in_threadpool(answer, handler, incoming, fault)
        call.status = response.status_code
        return response

    return Route(path, endpoint, methods=methods)


async def _receive(kind: CallKind, request: Request) -> Incoming:
    path = request.scope["path"].removeprefix(REST_PREFIX)
    call = Call(kind, request.method, path, dict(request.query_params), time.monotonic())
    content = await request.body()
    if request.headers.get("Content-Encoding") == "gzip":
        content = gzip.decompress(content)
    if kind == "api":
        with suppress(ValueError):  # the endpoint refuses it, once the caller is known
            call.body = json.loads(content)
    return Incoming(request.app.state.github, request, content, call)


def answer(handler: Handler, incoming: Incoming, fault: Fault | None) -> Response:
    try:
        if fault:
            app, caller = incoming.github.app, incoming.authorization
            return fault(Interception(app, lambda: handler(incoming), caller))
        return handler(incoming)
    except Refusal as refusal:
        return _refuse(incoming.call, refusal)


def _refuse(call: Call, refusal: Refusal) -> Response:
    """Git, GraphQL and REST each have their own way to say it."""
    status, message, headers = refusal.status, refusal.message, refusal.headers
    if call.kind == "git":
        challenge = {"WWW-Authenticate": 'Basic realm="GitHub"'}
        # A git client cannot see why it got a 403, so limits come as 429.
        limited = "rate limit" in message
        return PlainTextResponse(
            message, 429 if limited else status, challenge if status == 401 else headers
        )
    if call.path == GRAPHQL_PATH and refusal.graphql_type:
        errors = [{"type": refusal.graphql_type, "message": message}]
        return JSONResponse({"data": None, "errors": errors}, headers=headers)
    details = {"errors": refusal.errors} if refusal.errors else {}
    return JSONResponse({"message": message, "status": str(status), **details}, status, headers)
