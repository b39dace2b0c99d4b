"""The diagrams: goals to requirements, journeys, the domain, a resource's states, the roadmap."""

from collections.abc import Iterator
from itertools import pairwise

from bot.pages.atlas import Atlas
from bot.pages.mermaid import HEXAGON, PILL, ROUNDED, Edge, Node, flowcharts, node
from bot.pages.text import and_more
from families.domain import Domain, Resource
from families.journeys import Journey
from families.requirements import Requirements
from families.roadmap import Release, Roadmap

MOST_LISTED = 10
"""How many requirements are drawn for one goal or release before the rest are counted."""


def goal_map(family: Requirements, atlas: Atlas) -> str:
    served_by: dict[str, list[str]] = {goal: [] for goal in atlas.ids_of("goal")}
    for requirement in family.requirements:
        for goal in requirement.goals:
            served_by.setdefault(goal, []).append(requirement.id)

    def marks() -> Iterator[Node | Edge]:
        for goal, requirements in served_by.items():
            start = node(goal, atlas.label(goal), shape=ROUNDED)
            yield start
            for requirement in requirements[:MOST_LISTED]:
                # Drawn once for each goal it serves: a tree has no crossing lines to follow.
                yield Edge(start, node(f"{requirement} for {goal}", atlas.label(requirement)))
            for rest in and_more(len(requirements), MOST_LISTED):
                yield Edge(start, node(f"{goal} rest", rest, shape=PILL), arrow="-.->")

    return flowcharts("LR", marks())


def journey_path(journey: Journey) -> str:
    steps = [node(step.id, step.label) for step in journey.steps]
    start = [node("the trigger", journey.trigger, shape=PILL)] if journey.trigger else []
    end = [node("the outcome", journey.outcome, shape=PILL)] if journey.outcome else []
    by_id = {step.id: drawn for step, drawn in zip(journey.steps, steps, strict=True)}
    path = [Edge(*pair) for pair in pairwise([*start, *steps, *end])]
    detours = [
        Edge(by_id[failure.step], node(f"if {n}", failure.condition, shape=HEXAGON), arrow="-.->")
        for n, failure in enumerate(journey.failures)
        if failure.step in by_id
    ]
    return flowcharts("TD", [*path, *detours]) if steps else ""


def domain_model(domain: Domain, atlas: Atlas) -> str:
    def resource(item_id: str) -> Node:
        return node(item_id, atlas.label(item_id))

    def marks() -> Iterator[Node | Edge]:
        for each in domain.relationships:
            verb = each.name or each.kind or "references"
            label = f"{verb} ({each.cardinality})" if each.cardinality else verb
            arrow = "==>" if each.kind == "contains" else "-.->"
            yield Edge(resource(each.source), resource(each.target), label, arrow)
        related = {end for each in domain.relationships for end in (each.source, each.target)}
        yield from (resource(each.id) for each in domain.resources if each.id not in related)

    if not domain.relationships:
        return ""
    return flowcharts("TD", marks()) + "\n\nA thick arrow contains; a dotted one refers."


def life_cycle(resource: Resource) -> str:
    def state(name: str) -> Node:
        return node(name, name, shape=ROUNDED)

    moves = [Edge(state(t.source), state(t.target), t.trigger) for t in resource.transitions]
    return flowcharts("LR", moves)


def timeline(roadmap: Roadmap, atlas: Atlas) -> str:
    def card(release: Release) -> Node:
        name = f"{release.name} (shipped)" if release.status == "shipped" else release.name
        listed = [f"• {atlas.label(each)}" for each in release.requirements[:MOST_LISTED]]
        return node(release.id, name, *listed, *and_more(len(release.requirements), MOST_LISTED))

    cards = [card(release) for release in roadmap.releases]
    return flowcharts("LR", [Edge(*pair) for pair in pairwise(cards)] or cards)
