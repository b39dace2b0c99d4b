"""Git's own merge of two commits, made without a working tree."""

from dataclasses import dataclass
from itertools import islice, takewhile

from bot.adapters.git.repository import Git


@dataclass(frozen=True)
class Merge:
    other: str
    """The commit that is merged in."""
    tree: str
    conflicts: frozenset[str]
    """The paths that git could not merge. In `tree`, they may hold conflict markers."""


async def merge_commits(git: Git, fork_point: str, head: str, other: str) -> Merge:
    await git.obtain(await _blobs_to_compare(git, fork_point, head, other))
    output = await git.run(
        "merge-tree", "--write-tree", "-z", "--name-only", head, other, allow=(0, 1)
    )
    fields = iter(output.decode(errors="replace").split("\0"))
    tree, *conflicts = takewhile(bool, fields)
    # Some conflicts, such as a folder that was split in two, show only among the messages.
    for count in takewhile(bool, fields):
        *paths, kind, _ = islice(fields, int(count) + 2)
        conflicts += paths if kind.startswith("CONFLICT") else []
    return Merge(other, tree, frozenset(conflicts))


async def _blobs_to_compare(git: Git, fork_point: str, head: str, other: str) -> set[str]:
    """Every version of the files that both sides changed, and of any that may have been renamed."""
    ours, theirs = [await git.edits(fork_point, tip) for tip in (head, other)]
    edits = [*ours.items(), *theirs.items()]
    deletes = any(edit.after is None for _, edit in edits)
    return {
        oid
        for path, edit in edits
        if (path in ours and path in theirs) or (deletes and None in edit)
        for oid in edit
        if oid
    }
