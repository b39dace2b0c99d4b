"""The families a specification can have, in the order their playbooks run."""

from families.brief import Brief
from families.decisions import Decisions
from families.domain import Domain
from families.journeys import Journeys
from families.market import Market
from families.questions import Questions
from families.requirements import Requirements
from families.roadmap import Roadmap
from families.schema import Family, Item, sections

FAMILIES: dict[str, type[Family]] = {
    family.family: family
    for family in (Brief, Market, Requirements, Journeys, Domain, Roadmap, Decisions, Questions)
}


def item_class(section: str) -> type[Item]:
    """The class of the items in a section, named as in a `Ref`: `requirements.criteria`."""
    family, _, name = section.partition(".")
    lists = sections(FAMILIES[family])
    nested = {name: inner for kind in lists.values() for name, inner in sections(kind).items()}
    return {**nested, **lists}[name]
