"""What an undo does to each file, decided from the runs' commits and the files as they are."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.engine.commits import COMMAND, PLAYBOOK, REMAINING, RUN, UNDO, Commit, Edit, Trailer

State = Literal["standing", "partly undone", "undone"]
Verdict = Literal["reverted", "forced", "diverged", "held"]
Versions = Mapping[str, str | None]
"""Git's id for each file's content. None, like no entry, where there is no file."""


@dataclass(frozen=True)
class PastRun:
    id: str
    commit: Commit
    edits: Mapping[str, Edit]
    """What it did to source files."""
    open: frozenset[str]
    """The files among those that no undo has settled."""

    @property
    def playbook(self) -> str:
        return self.commit.trailer(PLAYBOOK) or ""

    @property
    def command(self) -> str:
        return self.commit.trailer(COMMAND) or self.id

    @property
    def state(self) -> State:
        if not self.open:
            return "undone"
        return "standing" if self.open == self.edits.keys() else "partly undone"


@dataclass(frozen=True)
class Decision:
    run: PastRun
    path: str
    verdict: Verdict
    found: str | None
    """The file's version when this run's turn came."""
    holder: str | None = None
    """The later run whose work the file holds."""

    @property
    def settles(self) -> bool:
        return self.verdict in ("reverted", "forced")


def past_runs(commits: Sequence[Commit], edits: Mapping[str, Mapping[str, Edit]]) -> list[PastRun]:
    """The runs among `commits`. Both are newest first; `edits` is by commit, for sources only."""
    runs: dict[str, PastRun] = {}
    for commit in reversed(commits):
        if (id := commit.trailer(RUN)) and (written := edits.get(commit.sha)):
            runs.pop(id, None)  # a run that was cherry-picked back counts from its new place
            runs[id] = PastRun(id, commit, written, frozenset(written))
        for id, remaining in _undos(commit).items():
            if id in runs:
                runs[id] = replace(runs[id], open=runs[id].open & remaining)
    return list(reversed(runs.values()))


def decide(
    runs: Sequence[PastRun], chosen: Collection[str], files: Versions, *, force: bool
) -> list[Decision]:
    """Undo the chosen runs in turn, newest first, so that each frees the one before it."""
    now = dict(files)
    holders: dict[tuple[str, str | None], str] = {}
    decisions = []
    for run in runs:
        for path in sorted(run.open):
            edit, found = run.edits[path], now.get(path)
            if run.id in chosen:
                holder = holders.get((path, found))
                verdict = "held" if holder else _verdict(edit, found, force=force)
                decisions.append(Decision(run, path, verdict, found, holder))
                if decisions[-1].settles:
                    now[path] = edit.before
                    continue
            holders.setdefault((path, edit.after), run.id)
    return decisions


def restorations(decisions: Sequence[Decision]) -> Versions:
    """The version that each settled file ends at."""
    return {each.path: each.run.edits[each.path].before for each in decisions if each.settles}


def trailers(decisions: Sequence[Decision]) -> list[Trailer]:
    """Each run's id, followed by the files that remain open in it."""
    lines: list[Trailer] = []
    for decision in decisions:
        if (UNDO, decision.run.id) not in lines:
            lines.append((UNDO, decision.run.id))
        if not decision.settles:
            lines.append((REMAINING, decision.path))
    return lines


def _verdict(edit: Edit, found: str | None, *, force: bool) -> Verdict:
    if found == edit.after or (found is None and edit.before is None):
        return "reverted"
    return "forced" if force else "diverged"


def _undos(commit: Commit) -> dict[str, set[str]]:
    undos: dict[str, set[str]] = {}
    remaining: set[str] = set()
    for key, value in commit.trailers:
        if key == UNDO:
            remaining = undos[value] = set()
        elif key == REMAINING:
            remaining.add(value)
    return undos
