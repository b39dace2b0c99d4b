"""Whether the requirements can be built and tested, and serve what they should."""

from families.brief import Brief, Goal
from families.graphs import cycle_text, cycles
from families.market import Need
from families.requirements import Requirement, Requirements
from families.rules.rule import MET, Problem, Problems, Scope, named, rule


@rule("invalid")
def dependency_cycle(scope: Scope) -> Problems:
    """Requirements that wait for each other can never start.

    Fails:
        requirements:
          requirements:
            - {id: req-book, statement: A member books a tool., depends_on: [req-pay]}
            - {id: req-pay, statement: A member pays a deposit., depends_on: [req-book]}
    """
    waiting = {r.id: r for r in scope.every(Requirement) if r.depends_on}
    for cycle in cycles({id: requirement.depends_on for id, requirement in waiting.items()}):
        message = f"dependencies go in a circle: {cycle_text(cycle)}; remove one"
        yield Problem(waiting[cycle[0]], message, ("depends_on",))


@rule("gap", needs=[Requirements], counts="goal/goals has/have a requirement")
def goal_without_requirement(scope: Scope) -> Problems:
    """A goal that no requirement serves will not be met.

    Fails:
        brief:
          product: Toolshed
          goals: [{id: goal-any-day, statement: Members borrow on any day.}]
        requirements:
          requirements: []
    """
    served = scope.cited(Requirement, "goals")
    for goal in scope.every(Goal):
        if goal.id in served:
            yield MET
        else:
            message = f"no requirement serves {named(goal)}; add one, or defer the goal"
            yield Problem(goal, message, reason=scope.deferred.get(goal.id))


@rule("gap", needs=[Requirements], counts="market need/needs has/have a requirement")
def unserved_need(scope: Scope) -> Problems:
    """A need that no requirement meets is left to the competitors.

    Fails:
        market:
          needs: [{id: need-borrow, statement: Borrow a drill for a day.}]
        requirements:
          requirements: []
    """
    met = scope.cited(Requirement, "needs")
    for need in scope.every(Need):
        yield MET if need.id in met else Problem(need, f"no requirement meets {named(need)}")


@rule("gap", needs=[Brief], counts="requirement/requirements serves/serve a goal")
def requirement_without_goal(scope: Scope) -> Problems:
    """Work that serves no goal is either not needed or a sign of a goal nobody wrote down.

    Fails:
        brief:
          product: Toolshed
        requirements:
          requirements: [{id: req-book, statement: A member books a tool.}]
    """
    goals = scope.ids(Goal)
    for requirement in scope.every(Requirement):
        if goals.isdisjoint(requirement.goals):
            yield Problem(requirement, f"{named(requirement)} serves no goal")
        else:
            yield MET


@rule("gap", counts="requirement/requirements has/have acceptance criteria")
def requirement_without_criteria(scope: Scope) -> Problems:
    """Without a criterion, nobody can say when the work is done.

    Fails:
        requirements:
          requirements: [{id: req-book, statement: A member books a tool.}]
    """
    for requirement in scope.every(Requirement):
        if requirement.criteria:
            yield MET
        else:
            yield Problem(requirement, f"{named(requirement)} has no acceptance criteria")


@rule("gap", counts="quality requirement/requirements has/have a number")
def quality_without_number(scope: Scope) -> Problems:
    """Words such as "fast" cannot be tested. The statement or a criterion needs a figure.

    Fails:
        requirements:
          requirements: [{id: req-fast, statement: Search is fast., kind: quality}]
    """
    for requirement in scope.every(Requirement):
        if requirement.kind == "quality":
            text = requirement.statement + "".join(c.statement for c in requirement.criteria)
            message = f"{named(requirement)} is a quality with no number; say how much, in digits"
            yield MET if any(map(str.isdigit, text)) else Problem(requirement, message)
