"""Whether decisions were real choices, and open questions are holding anything up."""

from families.decisions import Decision
from families.graphs import cycle_text, cycles
from families.questions import Question
from families.roadmap import Roadmap
from families.rules.rule import MET, Problem, Problems, Scope, folded, named, rule


@rule("invalid")
def choice_not_an_option(scope: Scope) -> Problems:
    """What was chosen has to be one of the things that were weighed.

    Fails:
        decisions:
          decisions: [{id: dec-pickup, title: Pick-up, options: [Lockers, Staff], choice: Post}]
    """
    for decision in scope.every(Decision):
        options = {folded(option) for option in decision.options}
        if decision.choice and options and folded(decision.choice) not in options:
            message = f'"{decision.choice}" is not among the options; repeat one word for word'
            yield Problem(decision, message, ("choice",))


@rule("gap")
def incomplete_decision(scope: Scope) -> Problems:
    """A decision is worth keeping for what was chosen, and what was turned down.

    Fails:
        decisions:
          decisions: [{id: dec-pickup, title: Pick-up, options: [Lockers], choice: Lockers}]
    """
    for decision in scope.every(Decision):
        if not decision.choice:
            yield Problem(decision, f"{named(decision)} has no choice; say which option was taken")
        elif len(decision.options) < 2:
            yield Problem(decision, f"{named(decision)} has no alternative; list the options")


@rule("invalid")
def supersession_cycle(scope: Scope) -> Problems:
    """When decisions replace each other, none of them stands.

    Fails:
        decisions:
          decisions:
            - {id: dec-lockers, title: Use lockers, supersedes: [dec-staff]}
            - {id: dec-staff, title: Staff the shed, supersedes: [dec-lockers]}
    """
    decisions = {decision.id: decision for decision in scope.every(Decision)}
    for cycle in cycles({id: decision.supersedes for id, decision in decisions.items()}):
        message = f"decisions supersede each other: {cycle_text(cycle)}; remove one link"
        yield Problem(decisions[cycle[0]], message, ("supersedes",))


@rule("gap", counts="link/links to decisions names/name one that still stands")
def superseded_reference(scope: Scope) -> Problems:
    """A standing decision or an open question should not rest on a decision that was replaced.

    Fails:
        decisions:
          decisions:
            - {id: dec-lockers, title: Use lockers, supersedes: [dec-staff]}
            - {id: dec-staff, title: Staff the shed}
        questions:
          questions: [{id: q-rota, question: Who keeps the rota, blocks: [dec-staff]}]
    """
    decisions = scope.every(Decision)
    ids = scope.ids(Decision)
    successors = {old: new.id for new in decisions for old in new.supersedes}
    standing = [(d, "affects") for d in decisions if d.id not in successors]
    undecided = [(q, "blocks") for q in scope.every(Question) if q.is_open]
    for item, field in (*standing, *undecided):
        for index, link in enumerate(getattr(item, field)):
            if link in successors and successors[link] != item.id:
                message = f'decision "{link}" is superseded; cite "{successors[link]}" instead'
                yield Problem(item, message, (field, index))
            elif link in ids:
                yield MET


@rule("gap", counts="open question/questions leaves/leave the next release clear")
def blocking_question(scope: Scope) -> Problems:
    """The next release should not be built on a guess.

    A question blocks it by naming the release, anything it lists, or a criterion of its work.

    Fails:
        roadmap:
          releases: [{id: release-pilot, name: Pilot}]
        questions:
          questions: [{id: q-start, question: When do we start, blocks: [release-pilot]}]
    """
    roadmap = scope.spec.get(Roadmap)
    questions = [question for question in scope.every(Question) if question.is_open]
    if not (questions and roadmap and (release := roadmap.next_release)):
        return
    work = {release.id, *release.requirements, *release.goals, *release.metrics}
    work |= {entry.id for entry in scope.spec.entries.values() if entry.parent in work}
    for question in questions:
        message = (
            f'{named(question)} is open and blocks the next release, "{release.id}"; answer it'
        )
        yield MET if work.isdisjoint(question.blocks) else Problem(question, message)
