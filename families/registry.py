"""The families a specification can have, in the order their playbooks run."""

from families.brief import Brief
from families.decisions import Decisions
from families.domain import Domain
from families.journeys import Journeys
from families.market import Market
from families.questions import Questions
from families.requirements import Requirements
from families.roadmap import Roadmap
from families.schema import Family

FAMILIES: dict[str, type[Family]] = {
    family.family: family
    for family in (Brief, Market, Requirements, Journeys, Domain, Roadmap, Decisions, Questions)
}
