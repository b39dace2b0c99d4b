"""The domain: the things the product keeps track of, who owns them, and how they change."""

from typing import Annotated, Literal

from pydantic import Field

from families.schema import Family, Item, Ordered, Record, Ref
from families.values import ANY_CASE, Strings

FieldType = Literal["text", "number", "money", "date", "time", "boolean", "choice", "file"]
Cardinality = Literal["one-to-one", "one-to-many", "many-to-one", "many-to-many"]


class Actor(Item):
    """A role or an outside system that acts on resources."""

    noun = "actor"
    named_by = "name"

    name: str = Field("", description="The role or system.")
    description: str = Field("", description="What it is responsible for.")
    personas: Annotated[Strings, Ref("brief.personas")] = Field((), description="Who plays it.")


class Owner(Record):
    """An actor that answers for a resource."""

    actor: Annotated[str, Ref("domain.actors")] = Field(description="Who owns it.")
    role: Annotated[Literal["main", "shared"] | None, ANY_CASE] = Field(
        None, description="`main` for the one who has the last word."
    )


class Attribute(Record):
    """One fact kept about a resource."""

    name: str = Field(description="What users call it.")
    type: Annotated[FieldType | None, ANY_CASE] = Field(None, description="What it holds.")
    values: Strings = Field((), description="For a `choice`, the values allowed.")


class Transition(Record):
    """A move from one state to another."""

    source: str = Field(description="The state it leaves.")
    target: str = Field(description="The state it enters.")
    trigger: str = Field("", description="What causes the move.")


class Resource(Item):
    """A thing the product keeps track of, as users know it. Not a database table."""

    noun = "resource"
    named_by = "name"

    name: str = Field("", description="A singular noun.")
    description: str = Field("", description="What one of them is.")
    owners: tuple[Owner, ...] = Field((), description="Who answers for it; exactly one is `main`.")
    fields: tuple[Attribute, ...] = Field((), description="The facts kept about it.")
    states: Annotated[Strings, Ordered()] = Field(
        (), description="The stages of its life, if it has any. It starts in the first."
    )
    transitions: tuple[Transition, ...] = Field((), description="The moves between its states.")
    requirements: Annotated[Strings, Ref("requirements.requirements")] = Field(
        (), description="The requirements that read or change it."
    )


class Relationship(Item):
    """How two resources belong together."""

    noun = "relationship"
    named_by = "source"

    source: Annotated[str, Ref("domain.resources")] = Field(description="The one that holds.")
    kind: Annotated[Literal["contains", "references"] | None, ANY_CASE] = Field(
        None, description="`contains` if the target cannot outlive the source."
    )
    target: Annotated[str, Ref("domain.resources")] = Field(description="The one that is held.")
    name: str = Field("", description="A verb that reads from source to target, as: is made for.")
    cardinality: Annotated[Cardinality | None, ANY_CASE] = Field(
        None, description="How many sources go with how many targets."
    )

    @property
    def label(self) -> str:
        return f"{self.source} {self.name or self.kind or 'references'} {self.target}"


class Term(Item):
    """A word that has a particular meaning in this product."""

    noun = "term"
    named_by = "name"

    name: str = Field("", description="The word or phrase.")
    definition: str = Field("", description="What it means here, in one sentence.")


class Domain(Family):
    """The things the product keeps track of, who owns them, and how they change."""

    family = "domain"

    actors: tuple[Actor, ...] = Field((), description="Who and what acts on resources.")
    resources: tuple[Resource, ...] = Field((), description="What the product keeps track of.")
    relationships: tuple[Relationship, ...] = Field((), description="How resources fit together.")
    glossary: tuple[Term, ...] = Field((), description="Words a newcomer would misread.")
