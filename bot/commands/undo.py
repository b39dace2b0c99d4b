"""`undo`: take runs back in one new commit, without losing anything that came after them."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.adapters.git.repository import Git
from bot.adapters.workspace import Proposal, Workspace
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.runs import read_runs
from bot.engine.commits import describe
from bot.engine.refusal import Refusal
from bot.engine.undo import Decision, PastRun, Verdict, decide, restorations, trailers
from bot.pages.derived import derive, is_derived
from families.changes import Difference, compare
from families.specification import Changes, Specification


@dataclass(frozen=True)
class Held:
    path: str
    run: str


@dataclass(frozen=True)
class Loss:
    """What was done to a file since a run, which `--force` discards."""

    path: str
    difference: Difference


@dataclass(frozen=True)
class Undone(Outcome):
    reverted: Sequence[str]
    refused_diverged: Sequence[str]
    refused_later_run: Sequence[Held]
    playbooks: Mapping[str, str]
    """The playbook of each run that was asked for, by the run's id."""
    difference: Difference
    losses: Sequence[Loss]
    forced: bool
    asked: Sequence[str]
    """The ids that name these runs most briefly."""
    earlier: str | None
    """The latest other command that still stands."""
    commit: str | None = None

    @property
    def ok(self) -> bool:
        return not (self.refused_diverged or self.refused_later_run)


async def run(host: Host, arguments: Arguments) -> Undone:
    workspace, force = host.workspace, arguments.has("--force")
    ids = [id for word in arguments.values("--force") for id in word.split(",") if id]
    await workspace.require_writable()
    outcome, commit = await workspace.land(lambda spec: _propose(workspace, spec, ids, force))
    return replace(outcome, commit=commit)


async def _propose(
    workspace: Workspace, spec: Specification, ids: Sequence[str], force: bool
) -> Proposal[Undone]:
    git, head = workspace.git, await workspace.head()
    runs, current, entries = await asyncio.gather(
        read_runs(workspace), git.version(spec, head), git.entries(head, [spec.folder], "-r")
    )
    if not runs:
        raise Refusal("There is nothing to undo: no commit on this branch is a run.")
    ids = ids or [runs[0].command]
    chosen = _choose(runs, ids)
    files = {path: entry.oid for path, entry in entries.items()}
    with_force = decide(runs, chosen, files, force=True)
    decisions = with_force if force else decide(runs, chosen, files, force=False)
    changes = await _changes(git, current, decisions)
    difference = await asyncio.to_thread(compare, current, current.changed(changes))
    outcome = Undone(
        reverted=_paths(decisions, "reverted", "forced"),
        refused_diverged=_paths(decisions, "diverged"),
        refused_later_run=list(
            dict.fromkeys(Held(d.path, d.holder) for d in decisions if d.holder)
        ),
        playbooks=chosen,
        difference=difference,
        losses=[await _loss(git, current, d) for d in with_force if d.verdict == "forced"],
        forced=force,
        asked=ids,
        earlier=next((run.command for run in runs if run.open and run.id not in chosen), None),
    )
    record = trailers(decisions) if outcome.reverted else []
    subject = f"Undo {', '.join(dict.fromkeys(chosen.values()))}"
    # It is recorded even if its files are already gone.
    return Proposal(
        outcome, changes, subject, describe(difference), record, even_if_empty=bool(record)
    )


def _choose(runs: Sequence[PastRun], ids: Sequence[str]) -> dict[str, str]:
    """A command's id stands for all its runs."""
    known = {id for run in runs for id in (run.id, run.command)}
    if unknown := [id for id in ids if id not in known]:
        raise Refusal(f"This branch has no run `{unknown[0]}`. `runs` lists those that it has.")
    return {run.id: run.playbook for run in runs if run.id in ids or run.command in ids}


def _paths(decisions: Sequence[Decision], *verdicts: Verdict) -> list[str]:
    return sorted({decision.path for decision in decisions if decision.verdict in verdicts})


async def _changes(git: Git, current: Specification, decisions: Sequence[Decision]) -> Changes:
    """These skip the gate, since what a run replaced may have been invalid."""
    versions = restorations(decisions)
    if not versions:
        return {}
    blobs = await git.blobs([oid for oid in versions.values() if oid])
    sources = {path: blobs[oid] if oid else None for path, oid in versions.items()}
    parents = decisions[-1].run.commit.parents
    earlier = await git.version(current, parents[0]) if parents else Specification({})
    pages = await asyncio.to_thread(_pages, current.changed(sources), earlier)
    return {p: c for p, c in {**sources, **pages}.items() if c != current.files.get(p)}


def _pages(after: Specification, earlier: Specification) -> Changes:
    """The pages as they were, if every source is as it was. Otherwise, recomputed."""
    differing = {
        path: (now, then)
        for path in {**after.files, **earlier.files}
        if (now := after.files.get(path)) != (then := earlier.files.get(path))
    }
    if any(map(after.is_source, differing)):
        return derive(after)
    return {
        path: then
        for path, (now, then) in differing.items()
        if is_derived(path, after.folder, now) and is_derived(path, after.folder, then)
    }


async def _loss(git: Git, current: Specification, decision: Decision) -> Loss:
    path, versions = decision.path, (decision.run.edits[decision.path].after, decision.found)
    blobs = await git.blobs([oid for oid in versions if oid])
    left, found = (current.changed({path: blobs[oid] if oid else None}) for oid in versions)
    return Loss(path, await asyncio.to_thread(compare, left, found))
