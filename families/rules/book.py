"""Every rule, under the heading it has in the reference."""

from families.rules import (
    brief,
    decisions,
    domain,
    evidence,
    items,
    journeys,
    links,
    market,
    requirements,
    roadmap,
)
from families.rules.rule import Rule

CHAPTERS: dict[str, list[Rule]] = {
    module.__name__.rpartition(".")[2]: [r for r in vars(module).values() if isinstance(r, Rule)]
    for module in (
        items,
        links,
        brief,
        market,
        evidence,
        requirements,
        journeys,
        domain,
        roadmap,
        decisions,
    )
}
RULES = [rule for chapter in CHAPTERS.values() for rule in chapter]
