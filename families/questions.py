"""The questions: what a draft had to assume, until a person answers."""

from typing import Annotated

from pydantic import Field

from families.schema import Family, Item, Ref
from families.values import Strings


class Question(Item):
    """Something only a person can settle, and what is assumed meanwhile."""

    noun = "question"
    named_by = "question"

    question: str = Field("", description="One question that a short reply could settle.")
    default: str = Field("", description="The recommended answer, which the draft assumes.")
    answer: str = Field("", description="What a person answered. Empty until one has.")
    blocks: Annotated[Strings, Ref()] = Field(
        (), description="The items that a different answer would change."
    )

    @property
    def is_open(self) -> bool:
        return not self.answer.strip()


class Questions(Family):
    """What the drafts had to assume, until a person answers."""

    family = "questions"

    questions: tuple[Question, ...] = Field((), description="What had to be assumed.")
