"""Whether the goals are measured, and the personas served."""

from families.brief import Goal, Metric, Persona
from families.journeys import Journey, Journeys
from families.rules.rule import MET, Problem, Problems, Scope, named, rule


@rule("gap", counts="goal/goals has/have a metric")
def goal_without_metric(scope: Scope) -> Problems:
    """Nobody can tell whether a goal was met unless something measures it.

    Fails:
        brief:
          product: Toolshed
          goals: [{id: goal-any-day, statement: Members borrow on any day.}]
    """
    measured = scope.cited(Metric, "goals")
    for goal in scope.every(Goal):
        message = f"no metric measures {named(goal)}; add one"
        yield MET if goal.id in measured else Problem(goal, message)


@rule("gap", counts="persona/personas has/have a goal or a journey")
def unserved_persona(scope: Scope) -> Problems:
    """A persona that no goal or journey names gets nothing from the product.

    Fails:
        brief:
          product: Toolshed
          personas: [{id: persona-keeper, name: Shed keeper}]
    """
    if scope.is_unreadable(Journeys):
        return
    served = scope.cited(Goal, "personas") | scope.cited(Journey, "persona")
    for persona in scope.every(Persona):
        message = f"nothing serves {named(persona)}; name it in a goal or a journey"
        yield MET if persona.id in served else Problem(persona, message)
