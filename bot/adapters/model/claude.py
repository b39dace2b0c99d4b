"""Claude through the Messages API: streamed, schema-constrained and cached."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import anthropic
from anthropic.types import Message, TextBlock

from bot.adapters.model import platforms, prices
from bot.adapters.model.faults import Fault
from bot.adapters.model.settings import ModelSettings
from bot.engine.model import Answer, Request, SearchResult, Stop, Usage

# Any other reason, such as `schema_enforcement_failed`, leaves a malformed answer.
STOPS: dict[str | None, Stop] = {
    "end_turn": "complete",
    "stop_sequence": "complete",
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "pause_turn": "truncated",
    "refusal": "refused",
}
# An error inside a stream arrives under HTTP 200. Types that are not listed count as 500.
STREAM_STATUSES: dict[str | None, int] = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}
WEB_SEARCH = {
    "type": "web_search_20260318",
    "name": "web_search",
    "allowed_callers": ["direct"],
    "max_uses": 8,
}
MAX_PAUSES = 4
PROBE_SECONDS = 30


class Claude:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._sign_in_errors = platforms.sign_in_errors(settings)
        self._client = platforms.open_client(settings)
        self._messages = self._client.messages  # imports more of the SDK, while off the event loop

    async def answer(self, request: Request, model: str) -> Answer:
        options = _options(request) | {"max_tokens": self._settings.max_output_tokens}
        conversation = _conversation(request)
        replies = [await self._stream(model=model, messages=conversation, **options)]
        while replies[-1].stop_reason == "pause_turn" and len(replies) <= MAX_PAUSES:
            conversation.append({"role": "assistant", "content": replies[-1].content})
            replies.append(await self._stream(model=model, messages=conversation, **options))
        return _answer(replies, model)

    async def probe(self, model: str) -> None:
        greeting = {"role": "user", "content": "Hello"}
        await self._stream(model=model, messages=[greeting], max_tokens=1, timeout=PROBE_SECONDS)

    async def close(self) -> None:
        await self._client.close()

    async def _stream(self, **parameters: Any) -> Message:
        with self._faults():
            async with self._messages.stream(**parameters) as stream:
                finished = [event.message async for event in stream if event.type == "message_stop"]
        if not finished:  # the SDK raises nothing when a stream closes early
            raise Fault
        return finished[0]

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except anthropic.APIStatusError as error:
            status = error.status_code
            if status == 200:
                status = STREAM_STATUSES.get(error.type, 500)
            detail = " ".join(filter(None, [error.error_code, error.api_message or error.message]))
            raise Fault(status, detail, error.response.headers) from None
        except anthropic.APIError:
            raise Fault from None
        except self._sign_in_errors:
            raise platforms.cannot_sign_in(self._settings) from None


def _options(request: Request) -> dict[str, Any]:
    options: dict[str, Any] = {"system": request.system or anthropic.omit}
    if request.schema:
        # Not `output_format=`: on a cut-off answer it raises, hiding the stop reason and usage.
        options["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
    if request.search:
        options["tools"] = [WEB_SEARCH]
    return options


def _conversation(request: Request) -> list[dict[str, Any]]:
    """The context, then the turns. The API joins neighbours of one role, and rejects blanks."""
    context: dict[str, Any] = {"type": "text", "text": request.context}
    if request.role == "drafter":  # a judge is asked once, and writing the cache costs extra
        context["cache_control"] = {"type": "ephemeral"}
    first, *rest = request.turns
    opening = [context, {"type": "text", "text": first.text}]
    return [
        {"role": "user", "content": [block for block in opening if block["text"].strip()]},
        *({"role": turn.role, "content": turn.text} for turn in rest if turn.text.strip()),
    ]


def _answer(replies: Sequence[Message], model: str) -> Answer:
    blocks = [block for reply in replies for block in reply.content]
    usage = sum(map(_usage, replies), Usage())
    found = {
        result.url: SearchResult(result.url, result.title)
        for block in blocks
        if block.type == "web_search_tool_result" and isinstance(block.content, list)
        for result in block.content
    }
    return Answer(
        text="".join(_with_citations(block) for block in blocks if block.type == "text"),
        stop=STOPS.get(replies[-1].stop_reason, "malformed"),
        usage=usage,
        cost=prices.cost(model, usage),
        sources=tuple(found.values()),
    )


def _with_citations(block: TextBlock) -> str:
    """Keep each claim beside the page it came from, for the call that structures the research."""
    cited = (c.url for c in block.citations or () if c.type == "web_search_result_location")
    return block.text + "".join(f" <{url}>" for url in dict.fromkeys(cited))


def _usage(reply: Message) -> Usage:
    used = reply.usage
    return Usage(
        input_tokens=used.input_tokens,
        output_tokens=used.output_tokens,
        cache_read_tokens=used.cache_read_input_tokens or 0,
        cache_write_tokens=used.cache_creation_input_tokens or 0,
        searches=used.server_tool_use.web_search_requests if used.server_tool_use else 0,
    )
