"""The judge's verdicts: the schema that asks for them, and one verdict made of what it said."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import TypeAdapter

from bot.engine.answers import Schema, UnusableAnswer, closed_object, list_of, one_of, read_answer
from bot.engine.model import Answer
from bot.engine.playbook import Criterion
from families.values import ANY_CASE

Grade = Literal["pass", "concern", "indeterminate", "gap"]
GRADES: tuple[Grade, ...] = get_args(Grade)
"""From best to worst."""


@dataclass(frozen=True)
class Verdict:
    criterion: str
    question: str
    verdict: Grade
    rationale: str
    items: tuple[str, ...] = ()

    @property
    def severity(self) -> int:
        return GRADES.index(self.verdict)


@dataclass(frozen=True)
class _Opinion:
    criterion: Annotated[str, ANY_CASE]
    rationale: str
    verdict: Annotated[Grade, ANY_CASE]
    items: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Opinions:
    verdicts: tuple[_Opinion, ...]


def verdicts_schema(criteria: Sequence[Criterion]) -> Schema:
    opinion = closed_object(
        criterion=one_of(criterion.id for criterion in criteria),
        rationale={"type": "string"},  # before the verdict, so that the verdict follows from it
        verdict=one_of(GRADES),
        items=list_of({"type": "string"}),
    )
    return {"title": "verdicts", **closed_object(verdicts=list_of(opinion))}


def read_verdicts(
    answer: Answer, criteria: Sequence[Criterion], ids: Container[str]
) -> tuple[Verdict, ...]:
    """One verdict for each criterion, in their declared order, citing only `ids`."""
    opinions: dict[str, list[_Opinion]] = {criterion.id: [] for criterion in criteria}
    for opinion in read_answer(TypeAdapter(_Opinions), answer).verdicts:
        if opinion.criterion not in opinions:
            raise UnusableAnswer(f'the answer names an unknown criterion, "{opinion.criterion}"')
        opinions[opinion.criterion].append(opinion)
    return tuple(_verdict(criterion, opinions[criterion.id], ids) for criterion in criteria)


def _verdict(criterion: Criterion, opinions: Sequence[_Opinion], ids: Container[str]) -> Verdict:
    if not opinions:
        reason = "The judge gave no verdict on this criterion."
        return Verdict(criterion.id, criterion.question, "indeterminate", reason)
    worst_first = sorted(opinions, key=lambda o: (-GRADES.index(o.verdict), o.rationale, o.items))
    return Verdict(
        criterion.id,
        criterion.question,
        worst_first[0].verdict,
        rationale="\n\n".join(dict.fromkeys(opinion.rationale for opinion in worst_first)),
        items=tuple(dict.fromkeys(id for o in worst_first for id in o.items if id in ids)),
    )
