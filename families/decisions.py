"""The decisions: product choices that had real alternatives."""

from typing import Annotated

from pydantic import Field

from families.schema import Family, Item, Ref, Stamp
from families.values import Day, Strings


class Decision(Item):
    """A product choice that had a real alternative."""

    noun = "decision"
    named_by = "title"

    title: str = Field("", description="What was decided, in a few words.")
    decided: Annotated[Day, Stamp()] = Field(None, description="When it was recorded.")
    context: str = Field("", description="What forced a choice, and what mattered in making it.")
    options: Strings = Field((), description="Each real alternative, in a few words.")
    choice: str = Field("", description="The option taken, word for word.")
    consequences: str = Field("", description="What is gained, and what is given up.")
    affects: Annotated[Strings, Ref()] = Field((), description="The items it shapes.")
    supersedes: Annotated[Strings, Ref("decisions.decisions")] = Field(
        (), description="Earlier decisions that it replaces."
    )


class Decisions(Family):
    """Product choices that had real alternatives."""

    family = "decisions"

    decisions: tuple[Decision, ...] = Field((), description="Choices with real alternatives.")
