"""The requirements: what the product must do, and how to tell that it does."""

from typing import Annotated, Literal

from pydantic import Field

from families.schema import Family, HostOnly, Item, Ref
from families.values import ANY_CASE, Strings


class Criterion(Item):
    """One observable result that a test could confirm."""

    noun = "criterion"

    statement: str = Field(description="The situation and the result, as: When …, then ….")


class Requirement(Item):
    """One thing the product must do, or one measurable quality it must have."""

    noun = "requirement"

    title: str = Field("", description="A name of a few words.")
    statement: str = Field(description="One testable sentence that says what, not how.")
    kind: Annotated[Literal["functional", "quality"] | None, ANY_CASE] = Field(
        None, description="`quality` for how well it works, which needs a number."
    )
    priority: Annotated[Literal["must", "should", "could"] | None, ANY_CASE] = Field(
        None, description="`must` only if the product fails without it."
    )
    rationale: str = Field("", description="Why it is needed, if the links do not say.")
    goals: Annotated[Strings, Ref("brief.goals")] = Field((), description="The goals it serves.")
    needs: Annotated[Strings, Ref("market.needs")] = Field((), description="The needs it meets.")
    depends_on: Annotated[Strings, Ref("requirements.requirements")] = Field(
        (), description="Requirements it cannot work without."
    )
    criteria: tuple[Criterion, ...] = Field((), description="How to tell that it is met.")
    origin: Annotated[str, HostOnly()] = Field("", description="The document it was imported from.")
    quote: str = Field("", description="The passage it was imported from, word for word.")

    @property
    def label(self) -> str:
        return self.title or super().label


class Requirements(Family):
    """What the product must do, and how to tell that it does."""

    family = "requirements"

    requirements: tuple[Requirement, ...] = Field((), description="What the product must do.")
