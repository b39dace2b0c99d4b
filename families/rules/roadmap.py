"""Whether the plan is possible, and leaves nothing out by accident."""

from families.brief import Goal, Metric
from families.requirements import Criterion, Requirement, Requirements
from families.roadmap import Deferral, Release, Roadmap
from families.rules.rule import MET, Problem, Problems, Scope, named, rule


@rule("invalid")
def scheduled_twice(scope: Scope) -> Problems:
    """A requirement ships once. If it ships in parts, it is several requirements.

    Fails:
        roadmap:
          releases:
            - {id: release-pilot, name: Pilot, requirements: [req-book]}
            - {id: release-town, name: Whole town, requirements: [req-book]}
    """
    schedule = _schedule(scope)
    for release in scope.every(Release):
        for index, id in enumerate(release.requirements):
            if schedule[id] is not release:
                message = f'"{id}" is already in {named(schedule[id])}; keep it in one release'
                yield Problem(release, message, ("requirements", index))


@rule("invalid")
def scheduled_and_deferred(scope: Scope) -> Problems:
    """A requirement either ships or waits.

    Fails:
        roadmap:
          releases: [{id: release-pilot, name: Pilot, requirements: [req-book]}]
          deferrals: [{id: later-booking, items: [req-book], reason: Members can phone.}]
    """
    schedule = _schedule(scope)
    for deferral in scope.every(Deferral):
        for index, id in enumerate(deferral.items):
            if id in schedule:
                message = f'"{id}" is also in {named(schedule[id])}; schedule it or defer it'
                yield Problem(deferral, message, ("items", index))


@rule("gap", needs=[Roadmap], counts="must-have/must-haves is/are scheduled or deferred")
def unplanned_must_have(scope: Scope) -> Problems:
    """The product fails without a must-have, so leaving one out has to be a decision.

    Fails:
        requirements:
          requirements: [{id: req-book, statement: A member books a tool., priority: must}]
        roadmap:
          releases: []
    """
    planned = _schedule(scope).keys() | scope.deferred.keys()
    for must in (r for r in scope.every(Requirement) if r.priority == "must"):
        if must.id in planned:
            yield MET
        else:
            yield Problem(must, f'must-have "{must.id}" is unscheduled; schedule it or defer it')


@rule("gap", needs=[Roadmap])
def unscheduled_requirement(scope: Scope) -> Problems:
    """A requirement in no release will not be built. If it is deferred, the reason is shown.

    Fails:
        requirements:
          requirements: [{id: req-rate, statement: A member rates a tool., priority: could}]
        roadmap:
          releases: []
    """
    schedule = _schedule(scope)
    for requirement in scope.every(Requirement):
        if requirement.id not in schedule:
            reason = scope.deferred.get(requirement.id)
            if reason is not None or requirement.priority != "must":
                message = f"{named(requirement)} is unscheduled; schedule it or defer it"
                yield Problem(requirement, message, reason=reason)


@rule("gap", needs=[Roadmap])
def deferred_check(scope: Scope) -> Problems:
    """A deferred criterion or metric is a check that nobody is making, so it stays in view.

    Fails:
        brief:
          product: Toolshed
          metrics: [{id: metric-on-time, name: Loans returned on time}]
        roadmap:
          deferrals: [{id: later-timing, items: [metric-on-time], reason: Too few loans yet.}]
    """
    for item in (*scope.every(Criterion), *scope.every(Metric)):
        if item.id in scope.deferred:
            yield Problem(item, f"{named(item)} is not checked yet", reason=scope.deferred[item.id])


@rule(
    "gap",
    needs=[Requirements],
    counts="dependency/dependencies of scheduled work ships/ship in time",
)
def scheduled_before_dependency(scope: Scope) -> Problems:
    """Work cannot ship before what it depends on.

    Fails:
        requirements:
          requirements:
            - {id: req-book, statement: A member books a tool.}
            - {id: req-renew, statement: A member renews a booking., depends_on: [req-book]}
        roadmap:
          releases:
            - {id: release-pilot, name: Pilot, requirements: [req-renew]}
            - {id: release-town, name: Whole town, requirements: [req-book]}
    """
    schedule = _schedule(scope)
    dependencies = {r.id: r.depends_on for r in scope.every(Requirement)}
    shipped: set[str] = set()
    for release in scope.every(Release):
        shipped.update(release.requirements)
        for index, id in enumerate(release.requirements):
            for needed in dependencies.get(id, ()):
                if needed in shipped:
                    yield MET
                elif needed in dependencies:
                    later = named(schedule[needed]) if needed in schedule else "no release"
                    message = f'"{id}" depends on "{needed}", which is in {later}; move one of them'
                    yield Problem(release, message, ("requirements", index))


@rule(
    "gap",
    needs=[Requirements, Roadmap],
    counts="goal/goals gets/get something in the first release",
)
def goal_not_in_first_release(scope: Scope) -> Problems:
    """The first release teaches nothing about a goal that none of its requirements serves.

    Fails:
        brief:
          product: Toolshed
          goals: [{id: goal-any-day, statement: Members borrow on any day.}]
        requirements:
          requirements: [{id: req-book, statement: A member books a tool., goals: [goal-any-day]}]
        roadmap:
          releases: [{id: release-pilot, name: Pilot}]
    """
    for first in scope.every(Release)[:1]:
        delivered = set(first.requirements)
        served = {id for r in scope.every(Requirement) if r.id in delivered for id in r.goals}
        for goal in scope.every(Goal):
            message = f'{named(goal)} gets nothing in the first release, "{first.id}"'
            reason = scope.deferred.get(goal.id)
            yield MET if goal.id in served else Problem(goal, message, reason=reason)


@rule("gap")
def empty_release(scope: Scope) -> Problems:
    """A release with no requirements delivers nothing.

    Fails:
        roadmap:
          releases: [{id: release-pilot, name: Pilot}]
    """
    for release in scope.every(Release):
        if not release.requirements:
            yield Problem(release, f"{named(release)} has no requirements")


def _schedule(scope: Scope) -> dict[str, Release]:
    """The earliest release of each scheduled requirement."""
    return {id: release for release in scope.every(Release)[::-1] for id in release.requirements}
