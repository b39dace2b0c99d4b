"""A model that answers from a script, over the real protocols and as strictly as the provider."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from bot.sandbox import model_wire as wire
from bot.sandbox.model_schemas import completed
from bot.sandbox.model_script import BAD_KEY, HttpError, ModelRequest, Reply, Scripted, When, fits


class ScriptedModel:
    """Serve `routes`, queue `answers`, and read `requests` afterwards.

    An answer is a dict, a string, one of the faults in `model_script`, or a function from the
    request to any of these. A dict may leave out the fields it wants empty. Functions run in a
    worker thread, so they may block.
    """

    api_key = "sk-ant-scripted-sandbox-key"

    def __init__(self) -> None:
        self.routes = [
            Route("/v1/messages", self._messages, methods=["POST"]),
            Route("/v1/chat/completions", self._chat_completions, methods=["POST"]),
        ]
        self.reset()

    def reset(self) -> None:
        self.queue: list[Scripted] = []
        self.fallback: Callable[[ModelRequest], Scripted] | None = None
        self.latency = 0.0
        self.search_results = {"https://example.org/report": "A scripted search result"}
        self.requests: list[ModelRequest] = []
        self.unscripted: list[ModelRequest] = []
        self._cache: set[int] = set()

    def answers(self, *answers: Scripted) -> None:
        """Queue answers. Each request takes the first one that fits it."""
        self.queue.extend(answers)

    async def _messages(self, http: Request) -> Response:
        body = await http.json()
        request = ModelRequest(body, body.get("output_config", {}).get("format", {}).get("schema"))
        reply = await self._serve(http, request, wire.objection(request))
        if isinstance(reply, HttpError):
            return JSONResponse(reply.body, reply.status, reply.headers)
        usage = wire.input_usage(request, self._cache)
        return wire.message_response(request, reply, usage, self.search_results)

    async def _chat_completions(self, http: Request) -> Response:
        body = await http.json()
        wanted = body.get("response_format", {})
        request = ModelRequest(body, wanted.get("json_schema", wanted).get("schema"))
        reply = await self._serve(http, request, objection=None)
        if isinstance(reply, HttpError):
            return JSONResponse(reply.body, reply.status, reply.headers)
        return wire.chat_response(request, reply)

    async def _serve(
        self, http: Request, request: ModelRequest, objection: str | None
    ) -> Reply | HttpError:
        self.requests.append(request)
        bearer = http.headers.get("authorization", "").removeprefix("Bearer ")
        try:
            if http.headers.get("x-api-key", bearer) != self.api_key:
                return BAD_KEY
            if objection:
                return HttpError(400, objection)
            answer = self._take(request)
            await asyncio.sleep(self.latency)
            return await _play(answer, request)
        finally:
            request.ended = time.monotonic()

    def _take(self, request: ModelRequest) -> Scripted:
        if request.body.get("max_tokens") == 1:  # a health check needs no script
            return "Hello there"
        for position, answer in enumerate(self.queue):
            if fits(answer, request):
                return self.queue.pop(position)
        if self.fallback:
            return self.fallback
        self.unscripted.append(request)
        return HttpError(400, f"The script has no answer for {request.title or 'this request'}.")


async def _play(answer: Scripted, request: ModelRequest) -> Reply | HttpError:
    """Resolve an answer to an error, or to a reply whose content is the text to send."""
    match answer:
        case HttpError():
            return answer
        case When():
            return await _play(answer.answer, request)
        case dict() | str():
            return await _play(Reply(answer), request)
        case Reply(dict(content)):
            schema = request.schema or {}
            text = json.dumps(completed(content, schema, schema), ensure_ascii=False)
            return await _play(replace(answer, content=text), request)
        case Reply(content):
            room = request.body.get("max_tokens", len(content)) * wire.CHARACTERS_PER_TOKEN
            return answer if len(content) <= room else Reply(str(content)[:room], "max_tokens")
    return await _play(await asyncio.to_thread(answer, request), request)
