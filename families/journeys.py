"""The journeys: how a persona gets something done, and what happens when it goes wrong."""

from typing import Annotated

from pydantic import Field

from families.schema import Family, Item, Ordered, Record, Ref
from families.values import Strings

Support = Annotated[
    Strings, Ref("requirements.requirements"), Field(description="What makes it possible.")
]


class Step(Item):
    """One thing the persona does."""

    noun = "step"
    named_by = "action"

    action: str = Field("", description="What they do, and what they see as a result.")
    requirements: Support = ()


class Failure(Record):
    """A way the journey goes wrong, and the way out."""

    step: Annotated[str, Ref("journeys.steps")] = Field("", description="Where it goes wrong.")
    condition: str = Field(description="What goes wrong.")
    recovery: str = Field("", description="What the persona sees, and can do next.")
    requirements: Support = ()


class Journey(Item):
    """One persona's path from a trigger to an outcome."""

    noun = "journey"
    named_by = "name"

    name: str = Field("", description="What the persona gets done, in a few words.")
    persona: Annotated[str, Ref("brief.personas")] = Field("", description="Who makes it.")
    trigger: str = Field("", description="What sets them off.")
    steps: Annotated[tuple[Step, ...], Ordered()] = Field((), description="The path, in order.")
    outcome: str = Field("", description="What they have at the end.")
    failures: tuple[Failure, ...] = Field((), description="The likeliest ways it goes wrong.")


class Journeys(Family):
    """How each persona gets something done, and what happens when it goes wrong."""

    family = "journeys"

    journeys: tuple[Journey, ...] = Field((), description="The paths that matter most.")
