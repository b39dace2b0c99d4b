"""Some requirements as one document that a person or a coding agent can build from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from jinja2 import Template

from bot.markup import ZERO_WIDTH_SPACE, template_environment
from families.brief import Brief, Goal, Persona
from families.decisions import Decision
from families.domain import Domain, Relationship, Resource, Term
from families.journeys import Journey
from families.questions import Question
from families.requirements import Requirement
from families.roadmap import Deferral, Release
from families.schema import Item
from families.specification import Specification

Kind = TypeVar("Kind", bound=Item)


@dataclass(frozen=True)
class Selection:
    """What is handed on. Each requirement holds only the criteria that are asked for."""

    spec: Specification
    releases: Sequence[Release]
    requirements: Sequence[Requirement]

    @property
    def ids(self) -> list[str]:
        return [requirement.id for requirement in self.requirements]

    @property
    def title(self) -> str:
        if names := [release.label for release in self.releases]:
            return ", ".join(names)
        first, *others = self.requirements
        return f"{first.label} and {len(others):,} more" if others else first.label

    def label(self, id: str) -> str:
        return self.spec.entries[id].label if id in self.spec.entries else id


def handoff(selection: Selection) -> str:
    text = template("handoff").render(it=selection, **_surroundings(selection))
    return text.replace(ZERO_WIDTH_SPACE, "").strip() + "\n"


@cache
def template(name: str) -> Template:
    return template_environment("bot.pages").get_template(f"{name}.md.j2")


def _surroundings(selection: Selection) -> dict[str, Any]:
    """What the requirements touch, and nothing else of the specification."""
    spec, requirements = selection.spec, selection.requirements
    ids = selection.ids
    criteria = [criterion.id for each in requirements for criterion in each.criteria]
    cited = [link for id in ids for link in spec.entries[id].links]
    goals = _among(spec, Goal, cited)
    journeys = _citing(spec, Journey, ids)
    resources = _citing(spec, Resource, ids)
    steps = [step for journey in journeys for step in journey.steps]
    around = (*selection.releases, *goals, *journeys, *steps, *resources)
    touched = [*ids, *criteria, *(item.id for item in around)]
    personas = [id for goal in goals for id in goal.personas] + [j.persona for j in journeys]
    return {
        "brief": spec.get(Brief),
        "goals": goals,
        "personas": _among(spec, Persona, personas),
        "prerequisites": _among(spec, Requirement, sorted(set(cited) - set(ids))),
        "journeys": journeys,
        "resources": resources,
        "relationships": _citing(spec, Relationship, [each.id for each in resources]),
        "terms": _terms(selection),
        "decisions": _standing_decisions(spec, touched),
        "questions": _citing(spec, Question, touched),
        "deferred": _deferred(selection),
    }


def _among(spec: Specification, kind: type[Kind], ids: Sequence[str]) -> list[Kind]:
    items = (spec.entries[id].item for id in dict.fromkeys(ids) if id in spec.entries)
    return [item for item in items if isinstance(item, kind)]


def _citing(spec: Specification, kind: type[Kind], ids: Sequence[str]) -> list[Kind]:
    """A link in a step counts as its journey's."""
    return _among(spec, kind, [by.parent or by.id for id in ids for by in spec.citing(id)])


def _standing_decisions(spec: Specification, ids: Sequence[str]) -> list[Decision]:
    """One that has been superseded gives way to its successor."""
    found = _citing(spec, Decision, ids)
    for decision in found:  # it grows as successors are found
        found += [each for each in _citing(spec, Decision, [decision.id]) if each not in found]
    superseded = {id for decision in found for id in decision.supersedes}
    return [decision for decision in found if decision.id not in superseded]


def _terms(selection: Selection) -> list[Term]:
    """The glossary has no links, so a term belongs if the requirements use its word."""
    items = [item for each in selection.requirements for item in (each, *each.criteria)]
    words = " ".join(f"{item.label} {vars(item)['statement']}" for item in items).casefold()
    glossary = (selection.spec.get(Domain) or Domain()).glossary
    return [term for term in glossary if term.label.casefold() in words]


def _deferred(selection: Selection) -> list[tuple[Item, Deferral]]:
    """The criteria of these requirements that the roadmap puts off."""
    spec = selection.spec
    asked = {criterion.id for each in selection.requirements for criterion in each.criteria}
    return [
        (criterion, deferral)
        for whole in _among(spec, Requirement, selection.ids)
        for criterion in whole.criteria
        if criterion.id not in asked
        for deferral in _citing(spec, Deferral, [criterion.id])
    ]
