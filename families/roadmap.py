"""The roadmap: what ships in which order, and what waits on purpose."""

from typing import Annotated, Literal

from pydantic import Field

from families.schema import Family, HostOnly, Item, Ordered, Ref
from families.values import ANY_CASE, Strings


class Release(Item):
    """A set of requirements that is useful once it ships."""

    noun = "release"
    named_by = "name"

    name: str = Field(description="A name of a few words.")
    objective: str = Field("", description="What users can do afterwards that they could not.")
    status: Annotated[Literal["planned", "shipped"] | None, ANY_CASE, HostOnly()] = Field(
        None, description="The first release that is not `shipped` is the next one."
    )
    requirements: Annotated[Strings, Ref("requirements.requirements")] = Field(
        (), description="What it delivers. A requirement belongs to one release."
    )
    goals: Annotated[Strings, Ref("brief.goals")] = Field((), description="The goals it advances.")
    metrics: Annotated[Strings, Ref("brief.metrics")] = Field(
        (), description="The metrics that will show whether it worked."
    )


class Deferral(Item):
    """A deliberate choice to leave something out of every release for now."""

    noun = "deferral"
    named_by = "reason"

    items: Annotated[
        Strings,
        Ref("requirements.requirements", "requirements.criteria", "brief.goals", "brief.metrics"),
    ] = Field(description="The requirements, criteria, goals or metrics that wait.")
    reason: str = Field(description="Why they can wait, and what would bring them back.")


class Roadmap(Family):
    """What ships in which order, and what waits on purpose."""

    family = "roadmap"

    releases: Annotated[tuple[Release, ...], Ordered()] = Field((), description="Earliest first.")
    deferrals: tuple[Deferral, ...] = Field((), description="What waits, and why.")

    @property
    def next_release(self) -> Release | None:
        return next((release for release in self.releases if release.status != "shipped"), None)
