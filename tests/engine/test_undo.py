"""The undo decision, over any sequence of runs, hand edits and undos."""

from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.commits import RUN, Commit, Edit
from bot.engine.undo import decide, past_runs, restorations, trailers

paths = st.sampled_from("abc")
steps = st.one_of(
    st.tuples(st.just("run"), st.sets(paths, min_size=1)),
    st.tuples(st.just("edit"), paths),
    st.tuples(st.just("delete"), paths),
    st.tuples(st.just("undo"), st.sets(st.integers(0, 5), min_size=1)),
)
seeded = settings(derandomize=True, deadline=None, max_examples=200)


class History:
    """A file's version is the set of changes that it holds, so a lost one can be seen."""

    def __init__(self):
        self.files = {"a": frozenset()}
        self.commits, self.edits = [], {}

    @property
    def runs(self):
        return past_runs(self.commits[::-1], self.edits)

    @property
    def hand_edits(self):
        return {change for file in self.files.values() for change in file or () if "hand" in change}

    def run(self, paths):
        id = f"run-{len(self.commits)}"
        self._commit({path: self._with(path, id) for path in paths}, [(RUN, id)])

    def edit(self, path):
        self._commit({path: self._with(path, f"hand-{len(self.commits)}")})

    def delete(self, path):
        self._commit({path: None})

    def undo(self, positions, force=False):
        chosen = [run.id for position, run in enumerate(self.runs) if position in positions]
        decisions = decide(self.runs, chosen, self.files, force=force)
        self._commit(restorations(decisions), trailers(decisions))
        return {(decision.run.id, decision.path) for decision in decisions if decision.settles}

    def _with(self, path, change):
        return (self.files.get(path) or frozenset()) | {change}

    def _commit(self, versions, trailers=()):
        sha = str(len(self.commits))
        self.commits.append(Commit(sha, (), datetime.now(UTC), "", "", tuple(trailers)))
        self.edits[sha] = {path: Edit(self.files.get(path), new) for path, new in versions.items()}
        self.files |= versions


@seeded
@given(st.lists(steps, min_size=6, max_size=25))
def test_no_unforced_undo_loses_a_hand_edit_or_brings_back_a_deleted_file(sequence):
    history = History()
    for action, argument in sequence:
        edits, present = history.hand_edits, {p for p, v in history.files.items() if v is not None}
        getattr(history, action)(argument)
        if action == "undo":
            assert history.hand_edits == edits
            assert {path for path, file in history.files.items() if file is not None} <= present


@seeded
@given(st.lists(st.tuples(steps, st.booleans()), min_size=6, max_size=25))
def test_no_undo_settles_a_runs_file_twice(sequence):
    history, settled = History(), set()
    for (action, argument), force in sequence:
        if action == "undo":
            now = history.undo(argument, force)
            assert now.isdisjoint(settled)
            settled |= now
        else:
            getattr(history, action)(argument)
