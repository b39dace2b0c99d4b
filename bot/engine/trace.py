"""How a run or a judgment came about. It is shown to people, and nothing depends on it."""

from dataclasses import dataclass, replace

from bot.engine.model import Answer, Model, Request, Usage
from families.findings import Finding


@dataclass(frozen=True)
class Attempt:
    output: str
    number: int
    findings: tuple[Finding, ...]  # none if the answer was accepted


@dataclass(frozen=True)
class Trace:
    attempts: tuple[Attempt, ...] = ()
    sources: tuple[str, ...] = ()  # the names of the material that the model was given
    notes: tuple[str, ...] = ()  # sentences on anything left out or done another way
    answers: tuple[Answer, ...] = ()

    @property
    def usage(self) -> Usage:
        return sum((answer.usage for answer in self.answers), Usage())

    @property
    def cost(self) -> float | None:
        """US dollars, or None if any call's price is unknown."""
        known = [answer.cost for answer in self.answers if answer.cost is not None]
        return sum(known) if len(known) == len(self.answers) else None

    @property
    def seconds(self) -> float:
        return sum(answer.seconds for answer in self.answers)

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(answer.model for answer in self.answers if answer.model))


class Tracer:
    """A model that keeps the trace of the work done through it."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.trace = Trace()

    async def ask(self, request: Request) -> Answer:
        answer = await self._model.ask(request)
        self.trace = replace(self.trace, answers=(*self.trace.answers, answer))
        return answer

    def attempted(self, attempt: Attempt) -> None:
        self.trace = replace(self.trace, attempts=(*self.trace.attempts, attempt))

    def used(self, *sources: str) -> None:
        self.trace = replace(self.trace, sources=_with(self.trace.sources, sources))

    def note(self, *sentences: str) -> None:
        self.trace = replace(self.trace, notes=_with(self.trace.notes, sentences))


def _with(known: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*known, *more)))
