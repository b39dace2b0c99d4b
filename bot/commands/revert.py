"""`revert`: open a pull request that takes a merged one's items back, and keeps later work."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.adapters.git.branch import Branch
from bot.adapters.git.repository import Git
from bot.adapters.github.models import PullRequest
from bot.adapters.workspace import Proposal
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.commits import describe
from bot.engine.gate import gate
from bot.engine.merged import state_before
from bot.engine.refusal import Refusal
from bot.markup import commit_text
from bot.pages.derived import is_derived
from families.changes import Difference, compare
from families.merge import Conflict, merge
from families.specification import Specification


@dataclass(frozen=True)
class Reverting(Outcome):
    difference: Difference
    left: Sequence[Conflict]
    """What was edited since, and stays as it is now."""
    amended: Sequence[str]
    """Items that are taken back in some fields, and keep later edits to others."""
    outside: Sequence[str]
    url: str | None = None
    """None if there was nothing to take back."""


@dataclass(frozen=True)
class AlreadyReverting(Outcome):
    url: str


async def run(host: Host, arguments: Arguments) -> Reverting | AlreadyReverting:
    arguments.values()
    remote, pull, merged = host.github.remote, host.github.pull, host.workspace
    if not (pull.merged_at and pull.merge_commit_sha and isinstance(merged, Branch)):
        raise Refusal(
            "This pull request is not merged, so there is nothing to revert. "
            "Before a merge, `undo` takes a run back."
        )
    prefix = f"drafthand/revert-{pull.number}-"
    existing, tip = await asyncio.gather(remote.open_pull_from(prefix), merged.base(pull.base.ref))
    branch = await merged.offshoot(prefix, tip)
    if existing and existing.head.ref != branch.name:  # under our name, we were interrupted
        return AlreadyReverting(existing.html_url)

    git, end = branch.git, pull.merge_commit_sha
    if not await git.contains(tip, end):
        raise Refusal(f"This pull request's merge is no longer in the history of {pull.base.ref}.")
    start = await _before_merge(git, pull, end)
    before, after = [await git.version(branch.spec, commit) for commit in (start, end)]
    outside = _outside(await git.changed(start, end), before, after)
    title = commit_text(f"Revert “{pull.title[:200]}”")
    outcome, commit = await branch.land(
        lambda current: asyncio.to_thread(_proposal, title, before, after, current, outside)
    )
    if commit is None:
        return outcome
    body = (
        f"Takes back what #{pull.number} did to the specification, and keeps later work. "
        "Drafthand's reply there lists anything that it left. Merging accepts the revert."
    )
    opened = await remote.create_pull(branch.name, pull.base.ref, title, body)
    return replace(outcome, url=opened.html_url)


async def _before_merge(git: Git, pull: PullRequest, end: str) -> str:
    if end == pull.head.sha:  # someone pushed the branch itself to the base
        return await git.merge_base(pull.base.sha, end)
    proposed = await git.log(f"{end}..{pull.head.sha}")
    # `base.sha` is some earlier state of the base. What it holds, another pull request brought.
    history = "--first-parent", f"--max-count={len(proposed) + 1}", "--ignore-missing", end
    landed = await git.log(*history, f"^{pull.base.sha}") or await git.log(*history)
    return state_before(landed, proposed)


def _outside(paths: set[str], before: Specification, after: Specification) -> list[str]:
    files = {**before.files, **after.files}
    return sorted(
        path
        for path in paths
        if not (after.is_source(path) or is_derived(path, after.folder, files.get(path)))
    )


def _proposal(
    title: str,
    before: Specification,
    after: Specification,
    current: Specification,
    outside: Sequence[str],
) -> Proposal[Reverting]:
    merged = merge(after, current, before)
    changes = gate(current, merged.changes) if merged.changes else {}
    difference = compare(current, current.changed(changes))
    edited = {change.id for change in compare(after, current).changed}
    amended = [change.id for change in difference.changed if change.id in edited]
    outcome = Reverting(difference, merged.conflicts, amended, outside)
    return Proposal(outcome, changes, title, describe(difference))
