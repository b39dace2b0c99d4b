"""Which acceptance criteria a test file names. That is a lead for a reviewer, and no proof."""

import re
from collections.abc import Iterable

from bot.adapters.coding.trees import SUBMODULE
from bot.adapters.git.repository import Git
from bot.pages.handoff import Selection

_TEST_FILE = re.compile(
    r"""
      (^|/) (?i: tests? | specs? | __tests__ | e2e ) /
    | (^|[/._-]) (?i: tests? | spec ) ([._-][^/]*) $
    | [a-z] (Tests?|Spec) \.\w+ $
    | \.feature $
    """,
    re.VERBOSE,
)
_DOCUMENTS = (".md", ".rst", ".txt")


async def tests_naming(selection: Selection, git: Git, tree: str) -> dict[str, list[str]]:
    """The test files that name each criterion, by its id."""
    ids = [criterion.id for each in selection.requirements for criterion in each.criteria]
    if not ids:
        return {}
    files = {
        path: entry.oid
        for path, entry in (await git.entries(tree, ["."], "-r")).items()
        if entry.mode != SUBMODULE and _is_test(path, selection.spec.folder)
    }
    blobs = await git.blobs(files.values())
    # Longer ids go in the pattern too, so that AC-1.2 is not taken for AC-1.
    wanted = tuple(map(_plain, ids))
    pattern = _any_of(id for id in map(_plain, selection.spec.entries) if id.startswith(wanted))
    named = {
        path: set(pattern.findall(_plain(blobs[oid].decode(errors="replace"))))
        for path, oid in files.items()
    }
    return {id: [path for path in named if _plain(id) in named[path]] for id in ids}


def _is_test(path: str, specifications: str) -> bool:
    is_prose = path.startswith(f"{specifications}/") or path.endswith(_DOCUMENTS)
    return not is_prose and bool(_TEST_FILE.search(path))


def _plain(text: str) -> str:
    """A function cannot be called `test-ac-one`, so `test_ac_one` counts."""
    return text.casefold().replace("_", "-")


def _any_of(ids: Iterable[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    return re.compile(f"(?<![a-z0-9])(?:{longest_first})(?![a-z0-9])")
