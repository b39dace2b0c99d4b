"""The vocabulary of a model script: the requests it sees, and the answers and faults it gives."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from bot.sandbox.model_schemas import TOO_COMPLEX, Json

ERRORS = {
    400: ("invalid_request_error", "Invalid request"),
    401: ("authentication_error", "invalid x-api-key"),
    402: ("billing_error", "Your credit balance is too low"),
    403: ("permission_error", "Permission denied"),
    404: ("not_found_error", "model: not found"),
    413: ("request_too_large", "Request exceeds the maximum size"),
    429: ("rate_limit_error", "Rate limit exceeded"),
    500: ("api_error", "Internal server error"),
    529: ("overloaded_error", "Overloaded"),
}


@dataclass
class ModelRequest:
    """One request as it arrived. Times are from `time.monotonic`."""

    body: Json
    schema: Json | None
    started: float = field(default_factory=time.monotonic)
    ended: float | None = None

    @property
    def title(self) -> str | None:
        """The title of the output schema, which says what is being asked for."""
        return (self.schema or {}).get("title")

    @property
    def searches(self) -> bool:
        return any(tool.get("name") == "web_search" for tool in self.body.get("tools", ()))

    @property
    def blocks(self) -> list[Json]:
        """The content blocks of the system prompt and of every message, in order."""
        contents = [self.body.get("system", []), *(m["content"] for m in self.body["messages"])]
        return [block for content in contents for block in _blocks(content)]

    @property
    def text(self) -> str:
        return _text(self.blocks)

    @property
    def last_message(self) -> str:
        return _text(_blocks(self.body["messages"][-1]["content"]))


@dataclass(frozen=True)
class Reply:
    """A response that begins well. A dict is sent as JSON and a string as it stands."""

    content: Json | str
    stop: str = "end_turn"
    breaks_with: Literal["error", "silence"] | None = None


@dataclass(frozen=True)
class HttpError:
    status: int
    message: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def body(self) -> Json:
        kind, usual_message = ERRORS.get(self.status, ERRORS[500])
        return {"type": "error", "error": {"type": kind, "message": self.message or usual_message}}


@dataclass(frozen=True)
class When:
    """An answer kept for requests whose schema has this title, or that pass this test."""

    condition: str | Callable[[ModelRequest], bool]
    answer: "Scripted"


Scripted: TypeAlias = "Json | str | Reply | HttpError | When | Callable[[ModelRequest], Scripted]"

TRUNCATED = Reply('{"cut": "off', stop="max_tokens")
REFUSAL = Reply("I cannot help with that.", stop="refusal")
SCHEMA_ENFORCEMENT_FAILED = Reply("", stop="schema_enforcement_failed")
PAUSED = Reply("", stop="pause_turn")
STREAM_ERROR = Reply('{"cut": "off', breaks_with="error")
STREAM_CUT = Reply('{"cut": "off', breaks_with="silence")
BAD_KEY = HttpError(401)
RATE_LIMITED = HttpError(429, headers={"retry-after": "0"})
OVERLOADED = HttpError(529)
SCHEMA_TOO_COMPLEX = HttpError(400, TOO_COMPLEX)


def fits(answer: Scripted, request: ModelRequest) -> bool:
    """A dict fits a schema that has all its keys. Text, faults and functions fit any request."""
    match answer:
        case When(condition):
            return request.title == condition if isinstance(condition, str) else condition(request)
        case Reply(content):
            return fits(content, request)
        case dict():
            return bool(request.schema and answer.keys() <= request.schema["properties"].keys())
    return True


def _blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _text(blocks: list[Json]) -> str:
    return "\n\n".join(block["text"] for block in blocks if block["type"] == "text")
