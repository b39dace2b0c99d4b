"""The brief: whose problem the product solves, and what success looks like."""

from typing import Annotated

from pydantic import Field

from families.schema import Family, Item, Ref
from families.values import Strings


class Persona(Item):
    """A kind of person the product is for."""

    noun = "persona"
    named_by = "name"

    name: str = Field(description="Their role, in a few words.")
    description: str = Field("", description="Their situation, and what they do about it today.")


class Goal(Item):
    """An outcome the product must bring about. Not a feature."""

    noun = "goal"

    statement: str = Field(description="The outcome, in one sentence that could turn out false.")
    personas: Annotated[Strings, Ref("brief.personas")] = Field((), description="Who gains.")


class Metric(Item):
    """A number that shows whether a goal is being met."""

    noun = "metric"
    named_by = "name"

    name: str = Field("", description="What is counted or timed.")
    target: str = Field("", description="The value that means success, with its unit.")
    goals: Annotated[Strings, Ref("brief.goals")] = Field((), description="What it measures.")


class NonGoal(Item):
    """Something a reader might expect, which the product deliberately leaves out."""

    noun = "non-goal"

    statement: str = Field("", description="What is left out, and why.")


class Constraint(Item):
    """A limit set from outside, such as a law, a budget or a platform."""

    noun = "constraint"

    statement: str = Field("", description="The limit, and what imposes it.")


class Brief(Family):
    """Whose problem the product solves, and what success looks like."""

    family = "brief"

    product: str = Field(description="The product's name.")
    problem: str = Field("", description="Who is stuck, and how, without naming the solution.")
    personas: tuple[Persona, ...] = Field((), description="Who the product is for.")
    goals: tuple[Goal, ...] = Field((), description="The outcomes it must bring about.")
    metrics: tuple[Metric, ...] = Field((), description="How the goals are measured.")
    non_goals: tuple[NonGoal, ...] = Field((), description="What it leaves out.")
    constraints: tuple[Constraint, ...] = Field((), description="The limits it works within.")
