"""Whether each journey can be followed, and the product supports it."""

from families.journeys import Journey, Step
from families.requirements import Requirement, Requirements
from families.rules.rule import MET, Problem, Problems, Scope, named, rule


@rule("invalid")
def failure_in_another_journey(scope: Scope) -> Problems:
    """A journey can only go wrong at one of its own steps.

    Fails:
        journeys:
          journeys:
            - {id: journey-borrow, name: Borrow, steps: [{id: step-book, action: Books.}]}
            - {id: journey-return, name: Return, failures: [{step: step-book, condition: Full.}]}
    """
    steps = scope.ids(Step)
    for journey in scope.every(Journey):
        own = {step.id for step in journey.steps}
        for failure in journey.failures:
            if failure.step in steps and failure.step not in own:
                fault = f'step "{failure.step}" belongs to another journey'
                yield Problem(failure, f"{fault}; name one of this journey's steps", ("step",))


@rule("gap", counts="journey/journeys has/have a persona, a trigger, steps and a failure path")
def incomplete_journey(scope: Scope) -> Problems:
    """A journey says who sets out, why, what they do, and what happens when it goes wrong.

    Fails:
        journeys:
          journeys: [{id: journey-borrow, name: Borrow a drill, trigger: A shelf has to go up.}]
    """
    for journey in scope.every(Journey):
        missing = [
            n for n in ("persona", "trigger", "steps", "failures") if not getattr(journey, n)
        ]
        message = f"{named(journey)} has no {' and no '.join(missing)}"
        yield Problem(journey, message) if missing else MET


@rule("gap", needs=[Requirements], counts="journey step/steps has/have a requirement")
def step_without_requirement(scope: Scope) -> Problems:
    """A step that no requirement supports is where the journey will break.

    Fails:
        requirements:
          requirements: []
        journeys:
          journeys: [{id: journey-borrow, name: Borrow, steps: [{id: step-book, action: Books.}]}]
    """
    requirements = scope.ids(Requirement)
    for step in scope.every(Step):
        message = f"no requirement supports {named(step)}"
        yield Problem(step, message) if requirements.isdisjoint(step.requirements) else MET
