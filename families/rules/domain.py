"""Whether the domain model holds together, and the requirements use it."""

from families.domain import Attribute, Relationship, Resource, Term
from families.graphs import cycle_text, cycles, reachable
from families.requirements import Requirement, Requirements
from families.rules.rule import MET, Problem, Problems, Scope, folded, named, repeats, rule


@rule("gap", counts="resource/resources has/have a main owner")
def resource_without_owner(scope: Scope) -> Problems:
    """Somebody has to have the last word on each resource.

    Fails:
        domain:
          resources: [{id: res-tool, name: Tool}]
    """
    for resource in scope.every(Resource):
        owned = any(owner.role == "main" for owner in resource.owners)
        message = f"{named(resource)} has no main owner; give one owner `role: main`"
        yield MET if owned else Problem(resource, message)


@rule("invalid")
def several_main_owners(scope: Scope) -> Problems:
    """Only one actor can have the last word.

    Fails:
        domain:
          actors: [{id: keeper, name: Keeper}, {id: member, name: Member}]
          resources:
            - id: res-tool
              name: Tool
              owners: [{actor: keeper, role: main}, {actor: member, role: main}]
    """
    for resource in scope.every(Resource):
        main = [owner for owner in resource.owners if owner.role == "main"]
        for owner in main[1:]:
            fault = f'"{main[0].actor}" is already the main owner'
            yield Problem(owner, f'{fault}; make "{owner.actor}" shared', ("role",))


@rule("invalid")
def duplicate_name(scope: Scope) -> Problems:
    """Two resources with one name, or two definitions of one term, cannot be told apart.

    Fails:
        domain:
          resources: [{id: res-tool, name: Tool}, {id: res-item, name: tool}]
    """
    for items in (scope.every(Resource), scope.every(Term)):
        for item, first in repeats(items, lambda item: folded(item.label)):
            yield Problem(item, f"{named(first)} has the same name; merge or rename", ("name",))


@rule("invalid")
def duplicate_field(scope: Scope) -> Problems:
    """A resource keeps each fact once.

    Fails:
        domain:
          resources: [{id: res-loan, name: Loan, fields: [{name: due}, {name: Due}]}]
    """
    for resource in scope.every(Resource):
        for field, first in repeats(resource.fields, lambda field: folded(field.name)):
            yield Problem(field, f'there is already a field "{first.name}"; keep one', ("name",))


@rule("gap")
def choice_without_values(scope: Scope) -> Problems:
    """A choice means little until its values are listed.

    Fails:
        domain:
          resources: [{id: res-tool, name: Tool, fields: [{name: power, type: choice}]}]
    """
    for field in scope.every(Attribute):
        if field.type == "choice" and not field.values:
            yield Problem(field, f'the choice "{field.name}" has no values; list them')


@rule("invalid")
def unknown_state(scope: Scope) -> Problems:
    """A transition joins two of its resource's states.

    Fails:
        domain:
          resources:
            - {id: res-loan, name: Loan, states: [out], transitions: [{source: out, target: lost}]}
    """
    for resource in scope.every(Resource):
        states = set(resource.states)
        for transition in resource.transitions:
            for end, state in (("source", transition.source), ("target", transition.target)):
                if state not in states:
                    message = f'no state "{state}" in this resource; use one in `states`, or add it'
                    yield Problem(transition, message, (end,))


@rule("gap")
def unreachable_state(scope: Scope) -> Problems:
    """A resource starts in its first state. One that no transition leads to never happens.

    Fails:
        domain:
          resources: [{id: res-loan, name: Loan, states: [out, returned]}]
    """
    for resource in (resource for resource in scope.every(Resource) if resource.states):
        moves: dict[str, list[str]] = {}
        for transition in resource.transitions:
            moves.setdefault(transition.source, []).append(transition.target)
        reached = reachable(moves, resource.states[0])
        for index, state in enumerate(resource.states):
            if state not in reached:
                message = (
                    f'nothing leads from "{resource.states[0]}" to "{state}"; add a transition'
                )
                yield Problem(resource, message, ("states", index))


@rule("invalid")
def duplicate_relationship(scope: Scope) -> Problems:
    """The same relationship twice can only agree or contradict. Different ones need other names.

    Fails:
        domain:
          resources: [{id: res-tool, name: Tool}, {id: res-loan, name: Loan}]
          relationships:
            - {id: rel-a, source: res-tool, target: res-loan, cardinality: one-to-many}
            - {id: rel-b, source: res-tool, target: res-loan, cardinality: one-to-one}
    """
    for relationship, first in repeats(scope.every(Relationship), lambda r: folded(r.label)):
        yield Problem(relationship, f"{named(first)} says the same; keep one, or name them apart")


@rule("invalid")
def containment_cycle(scope: Scope) -> Problems:
    """A resource cannot be part of its own part. For a tree, such as folders, use `references`.

    Fails:
        domain:
          resources: [{id: res-tool, name: Tool}, {id: res-kit, name: Kit}]
          relationships:
            - {id: rel-a, source: res-kit, kind: contains, target: res-tool}
            - {id: rel-b, source: res-tool, kind: contains, target: res-kit}
    """
    parts: dict[str, dict[str, Relationship]] = {}
    for relationship in scope.every(Relationship):
        if relationship.kind == "contains":
            parts.setdefault(relationship.source, {})[relationship.target] = relationship
    for cycle in cycles(parts):
        message = f"containment goes in a circle: {cycle_text(cycle)}; make one link `references`"
        yield Problem(parts[cycle[-1]][cycle[0]], message)


@rule("gap", needs=[Requirements], counts="resource/resources is/are used by a requirement")
def unused_resource(scope: Scope) -> Problems:
    """A resource that no requirement reads or changes has no reason to exist.

    Fails:
        requirements:
          requirements: []
        domain:
          resources: [{id: res-tool, name: Tool}]
    """
    requirements = scope.ids(Requirement)
    for resource in scope.every(Resource):
        message = f"no requirement uses {named(resource)}"
        yield Problem(resource, message) if requirements.isdisjoint(resource.requirements) else MET
