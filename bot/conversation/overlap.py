"""Other open pull requests that change the same items: one API call, one fetch, then git alone."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from bot.adapters.disk import YAML
from bot.adapters.git.clone import Clone
from bot.adapters.git.repository import GitError
from bot.adapters.github.models import PullRequest
from bot.conversation.desk import Desk
from bot.engine.commits import Edit
from families.changes import Difference, compare
from families.specification import Specification

_REMEMBERED_EDITS = 2000


@dataclass(frozen=True)
class Overlap:
    pull: PullRequest
    items: Sequence[str]


_ids_by_edit: dict[tuple[str, Edit], frozenset[str]] = {}


async def find_overlaps(
    pull: PullRequest, base: str, difference: Difference, paths: Collection[str], desk: Desk
) -> list[Overlap]:
    ours, clone = _ids(difference), desk.clone
    files = [path for path in paths if ours and path.endswith(YAML)]
    others = await neighbours(pull, base, files, desk)
    await clone.obtain(
        {oid for edits in others.values() for edit in edits.values() for oid in edit if oid}
    )
    overlaps = []
    for other, edits in others.items():
        theirs = [await _edited_ids(clone, path, edit) for path, edit in edits.items()]
        if shared := ours & frozenset().union(*theirs):
            overlaps.append(Overlap(other, sorted(shared)))
    return overlaps


async def neighbours(
    pull: PullRequest, base: str, files: Collection[str], desk: Desk
) -> dict[PullRequest, dict[str, Edit]]:
    """The other open pull requests to the same base that change any of these files, and how."""
    others = [
        other
        for other in (await desk.remote.open_pulls() if files else ())
        if other.number != pull.number and other.base.ref == pull.base.ref
    ]
    if not others:
        return {}
    # By commit, since GitHub moves or makes a pull request's own ref only some time later.
    await desk.clone.fetch({f"heads/{other.number}": other.head.sha for other in others})
    edits = {other: await _edits(desk.clone, base, other.head.sha, files) for other in others}
    return {other: each for other, each in edits.items() if each}


async def _edits(clone: Clone, base: str, head: str, files: Collection[str]) -> dict[str, Edit]:
    try:
        return await clone.edits("--merge-base", base, head, "--", *files)
    except GitError:  # no single merge base, so no telling what that pull request changes
        return {}


async def _edited_ids(clone: Clone, path: str, edit: Edit) -> frozenset[str]:
    if (path, edit) not in _ids_by_edit:
        blobs = await clone.blobs([oid for oid in edit if oid])
        versions = [_read(path, blobs[oid] if oid else None) for oid in edit]
        _ids_by_edit[path, edit] = _ids(await asyncio.to_thread(compare, *versions))
        if len(_ids_by_edit) > _REMEMBERED_EDITS:
            del _ids_by_edit[next(iter(_ids_by_edit))]
    return _ids_by_edit[path, edit]


@lru_cache(maxsize=2)  # most branches start from the same version
def _read(path: str, content: bytes | None) -> Specification:
    return Specification(
        {} if content is None else {path: content}, str(PurePosixPath(path).parent)
    )


def _ids(difference: Difference) -> frozenset[str]:
    changes = *difference.added, *difference.changed, *difference.removed
    return frozenset(change.id for change in changes)
