"""`sync`: merge the base branch in. Git merges everything but the specification."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.adapters.git.merging import Merge, merge_commits
from bot.adapters.workspace import Proposal, Workspace
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.commits import describe
from bot.engine.gate import gate
from bot.engine.refusal import Refusal
from bot.pages.derived import is_derived
from families.changes import Difference, compare
from families.merge import Conflict, merge
from families.specification import Files, Specification


@dataclass(frozen=True)
class Synced(Outcome):
    base: str
    difference: Difference | None = None
    """What the merge brought to this branch."""
    conflicts: Sequence[Conflict] = ()
    conflicting_files: Sequence[str] = ()
    commit: str | None = None

    @property
    def ok(self) -> bool:
        return not (self.conflicts or self.conflicting_files)


async def run(host: Host, arguments: Arguments) -> Synced:
    workspace, named = host.workspace, arguments.value()
    await workspace.require_writable()
    tip = await workspace.base(named)
    name = named or (host.conversation.pull.base.ref if host.conversation else "the base branch")
    outcome, commit = await workspace.land(lambda spec: _propose(workspace, spec, name, tip))
    return replace(outcome, commit=commit)


async def _propose(
    workspace: Workspace, spec: Specification, name: str, tip: str
) -> Proposal[Synced]:
    git, head = workspace.git, await workspace.head()
    fork_point = await git.merge_base(head, tip)
    if fork_point == tip:
        return Proposal(Synced(name), {}, "")
    by_git = await merge_commits(git, fork_point, head, tip)
    commits = fork_point, head, tip, by_git.tree
    versions = await asyncio.gather(*(git.version(spec, each) for each in commits))
    try:
        return await asyncio.to_thread(_combine, name, by_git, *versions)
    except Refusal as refusal:
        if not refusal.findings:
            raise
        raise Refusal(
            "Nothing was merged, because the result would not be valid. These are its faults, at "
            f"its own lines. Correct the cause, here or in {name}, then try again.",
            refusal.findings,
        ) from None


def _combine(
    name: str,
    by_git: Merge,
    base: Specification,
    ours: Specification,
    theirs: Specification,
    tree: Specification,
) -> Proposal[Synced]:
    """Correct `tree`, which git made: merge its sources by item, and recompute its pages."""
    sides = ours, theirs
    redone = {
        path
        for path in (*tree.files, *by_git.conflicts)
        if all(is_derived(path, tree.folder, side.files.get(path)) for side in sides)
    }
    sources, conflicts = _sources(tree), list[Conflict]()
    # Otherwise git's result stands, since it follows a specification that one side has moved.
    if all(_sources(side) != _sources(base) for side in sides):
        merged = merge(base, ours, theirs)
        sources, conflicts = _sources(ours.changed(merged.changes)), list(merged.conflicts)
        redone |= set(filter(tree.is_source, by_git.conflicts))
    if (files := sorted(by_git.conflicts - redone)) or conflicts:
        return Proposal(Synced(name, conflicts=conflicts, conflicting_files=files), {}, "")

    others = {p: c for p, c in tree.files.items() if not (p in redone or tree.is_source(p))}
    start = ours.changed({**dict.fromkeys(ours.files), **_sources(ours), **others})
    result = start.changed(gate(start, {**dict.fromkeys(_sources(ours)), **sources}))
    changes = {
        path: result.files.get(path)
        for path in {**tree.files, **result.files}
        if result.files.get(path) != tree.files.get(path)
    }
    difference = compare(ours, result)
    subject = f"Merge {name}, item by item"
    return Proposal(Synced(name, difference), changes, subject, describe(difference), merge=by_git)


def _sources(spec: Specification) -> Files:
    return {path: content for path, content in spec.files.items() if spec.is_source(path)}
