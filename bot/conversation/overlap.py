"""Other open pull requests that change the same items: one API call, one fetch, then git alone."""

import asyncio
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from bot.adapters.disk import YAML
from bot.adapters.git.clone import Clone
from bot.adapters.github.models import PullRequest
from bot.conversation.desk import Desk
from families.changes import Difference, compare
from families.specification import Specification

_REMEMBERED_EDITS = 2000


@dataclass(frozen=True)
class Overlap:
    pull: PullRequest
    items: Sequence[str]


@dataclass(frozen=True)
class _Edit:
    """One file's change, as git's ids for its two versions. An absent one is empty."""

    path: str
    before: str
    after: str


_ids_by_edit: dict[_Edit, frozenset[str]] = {}


async def find_overlaps(
    pull: PullRequest, base: str, difference: Difference, paths: Collection[str], desk: Desk
) -> list[Overlap]:
    ours = _ids(difference)
    files = [path for path in paths if path.endswith(YAML)]
    if not ours:
        return []
    others = [
        other
        for other in await desk.remote.open_pulls()
        if other.number != pull.number and other.base.ref == pull.base.ref
    ]
    if not others:
        return []
    heads = await desk.clone.fetch(
        {f"heads/{other.number}": f"refs/pull/{other.number}/head" for other in others}
    )
    edits = [await _edits(desk.clone, base, head, files) for head in heads]
    unread = [edit for group in edits for edit in group if edit not in _ids_by_edit]
    await desk.clone.obtain({oid for edit in unread for oid in (edit.before, edit.after) if oid})
    overlaps = []
    for other, group in zip(others, edits, strict=True):
        theirs = [await _edited_ids(desk.clone, edit) for edit in group]
        if shared := ours & frozenset().union(*theirs):
            overlaps.append(Overlap(other, sorted(shared)))
    return overlaps


async def _edits(clone: Clone, base: str, head: str, files: Collection[str]) -> list[_Edit]:
    # Unrelated histories have no merge base, and nothing in common.
    raw = await clone.text(
        "diff-tree", "-r", "-z", "--merge-base", base, head, "--", *files, allow=(0, 128)
    )
    rows = re.findall(r":\d+ \d+ (?:0+|(\w+)) (?:0+|(\w+)) \w\0([^\0]+)", raw)
    return [_Edit(path, before, after) for before, after, path in rows]


async def _edited_ids(clone: Clone, edit: _Edit) -> frozenset[str]:
    if edit not in _ids_by_edit:
        blobs = await clone.blobs([oid for oid in (edit.before, edit.after) if oid])
        _ids_by_edit[edit] = await asyncio.to_thread(_compare, edit, blobs)
        if len(_ids_by_edit) > _REMEMBERED_EDITS:
            del _ids_by_edit[next(iter(_ids_by_edit))]
    return _ids_by_edit[edit]


def _compare(edit: _Edit, blobs: Mapping[str, bytes]) -> frozenset[str]:
    before, after = (_read(edit.path, blobs.get(oid)) for oid in (edit.before, edit.after))
    return _ids(compare(before, after))


@lru_cache(maxsize=2)  # most branches start from the same version
def _read(path: str, content: bytes | None) -> Specification:
    return Specification(
        {} if content is None else {path: content}, str(PurePosixPath(path).parent)
    )


def _ids(difference: Difference) -> frozenset[str]:
    changes = *difference.added, *difference.changed, *difference.removed
    return frozenset(change.id for change in changes)
