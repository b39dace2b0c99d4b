"""The market: who would buy, what they use today, and the evidence for saying so."""

from typing import Annotated, Literal

from pydantic import Field

from families.schema import Family, Item, Record, Ref, Stamp
from families.values import ANY_CASE, Count, Day, Strings

Evidence = Annotated[Strings, Ref("market.claims"), Field(description="The claims it rests on.")]


class Segment(Item):
    """A group of customers who buy for the same reasons."""

    noun = "segment"
    named_by = "name"

    name: str = Field("", description="The group, in a few words.")
    description: str = Field("", description="What sets it apart from the others.")
    personas: Annotated[Strings, Ref("brief.personas")] = Field((), description="Who is in it.")
    size_low: Count = Field(None, description="The lowest likely number of customers, if known.")
    size_high: Count = Field(None, description="The highest likely number of customers, if known.")
    claims: Evidence = ()


class Need(Item):
    """Something customers are trying to get done, whatever product they use."""

    noun = "need"

    statement: str = Field("", description="The need, in one sentence and the customer's terms.")
    segments: Annotated[Strings, Ref("market.segments")] = Field((), description="Who has it.")
    claims: Evidence = ()


class Capability(Item):
    """Something customers compare products on."""

    noun = "capability"
    named_by = "name"

    name: str = Field("", description="The capability, in a few words.")
    needs: Annotated[Strings, Ref("market.needs")] = Field((), description="The needs it meets.")


class Rating(Record):
    """How well a competitor provides one capability."""

    capability: Annotated[str, Ref("market.capabilities")] = Field(description="What is rated.")
    level: Annotated[Literal["strong", "partial", "absent"] | None, ANY_CASE] = Field(
        None, description="How well it is provided."
    )
    claims: Evidence = ()


class Competitor(Item):
    """What customers use instead: a product, a service or a habit."""

    noun = "competitor"
    named_by = "name"

    name: str = Field("", description="What customers call it.")
    description: str = Field("", description="What it offers, and why people choose it.")
    segments: Annotated[Strings, Ref("market.segments")] = Field((), description="Who uses it.")
    ratings: tuple[Rating, ...] = Field((), description="At most one for each capability.")


class Claim(Item):
    """One statement of fact about the market."""

    noun = "claim"

    statement: str = Field("", description="The fact, in one sentence that could be checked.")
    basis: Annotated[Literal["sourced", "assumed"] | None, ANY_CASE] = Field(
        None, description="`sourced` only if a cited source says so."
    )
    sources: Annotated[Strings, Ref("market.sources")] = Field((), description="What says so.")


class Source(Item):
    """A page that a claim cites."""

    noun = "source"
    named_by = "title"

    title: str = Field("", description="The page's title and publisher.")
    address: str = Field("", description="Its web address, exactly as it was given or found.")
    accessed: Annotated[Day, Stamp()] = Field(None, description="When it was last read.")


class Opportunity(Item):
    """An opening: a need that the competitors meet badly."""

    noun = "opportunity"

    statement: str = Field("", description="The opening, and why it is still open.")
    needs: Annotated[Strings, Ref("market.needs")] = Field((), description="The needs behind it.")
    claims: Evidence = ()


class Market(Family):
    """Who would buy, what they use today, and the evidence for saying so."""

    family = "market"

    recorded: Annotated[Day, Stamp(renew=True)] = Field(None, description="The snapshot's date.")
    next_review: Annotated[Day, Stamp(days=180, renew=True)] = Field(
        None, description="When to look at the market again."
    )
    segments: tuple[Segment, ...] = Field((), description="Who would buy.")
    needs: tuple[Need, ...] = Field((), description="What they are trying to get done.")
    capabilities: tuple[Capability, ...] = Field((), description="What they compare products on.")
    competitors: tuple[Competitor, ...] = Field((), description="What they use today.")
    claims: tuple[Claim, ...] = Field((), description="The facts that the rest relies on.")
    sources: tuple[Source, ...] = Field((), description="Where those facts come from.")
    opportunities: tuple[Opportunity, ...] = Field((), description="Where the product can win.")
