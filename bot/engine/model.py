"""What the engine asks of a language model, whoever provides it."""

from dataclasses import astuple, dataclass
from typing import Any, Literal, Protocol

from bot.engine.refusal import Refusal

Role = Literal["drafter", "judge"]
Stop = Literal["complete", "truncated", "refused", "malformed"]


@dataclass(frozen=True)
class Turn:
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True)
class Request:
    """One call. `context` opens the first user message; `turns` start and end with the user's."""

    key: str  # names the call within a command, the same on a re-run
    role: Role
    system: str
    context: str  # identical across attempts, so that the provider can cache it
    turns: tuple[Turn, ...]
    schema: dict[str, Any] | None = None
    search: bool = False


@dataclass(frozen=True)
class Usage:
    """What a call consumed. The four token counts do not overlap."""

    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    searches: int = 0

    @property
    def tokens(self) -> int:
        read = self.input_tokens + self.cache_read_tokens + self.cache_write_tokens
        return read + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(sum, zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class SearchResult:
    address: str
    title: str = ""


@dataclass(frozen=True)
class Answer:
    """A finished call. Only a `complete` answer's text is worth parsing."""

    text: str
    stop: Stop = "complete"
    usage: Usage = Usage()
    seconds: float = 0.0
    model: str = ""
    cost: float | None = None  # US dollars; None when the model's price is unknown
    sources: tuple[SearchResult, ...] = ()


class Model(Protocol):
    async def ask(self, request: Request) -> Answer:
        """Answer or raise `ModelError`. Network faults and overloads are retried in here."""


class ModelError(Refusal):
    """The model gave no answer, and asking again now would not help."""


class SchemaTooComplex(ModelError):
    """The provider would not compile the request's schema."""
