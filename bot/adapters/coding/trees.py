"""A change as git records it: the difference between two trees."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.adapters.coding.bounds import Bounds
from bot.adapters.git.repository import Git

_VERBS = {"A": "added", "D": "deleted"}
LINK, SUBMODULE = "120000", "160000"


@dataclass(frozen=True)
class FileChange:
    path: str
    verb: str


async def compare(
    git: Git, before: str, after: str, bounds: Bounds
) -> tuple[list[FileChange], list[str]]:
    """The changes that may be committed, and the paths of those that may not."""
    raw = os.fsdecode(await git.run("diff-tree", "-r", "-z", before, after))
    allowed, strays = [], []
    for mode, status, path in re.findall(r":\d+ (\d+) \w+ \w+ (\w)\0([^\0]+)\0", raw):
        if bounds.allow(path) and mode not in (LINK, SUBMODULE):
            allowed.append(FileChange(readable(path), _VERBS.get(status, "changed")))
        else:
            strays.append(path)
    return allowed, strays


def readable(path: str) -> str:
    return os.fsencode(path).decode(errors="replace")


def names_in(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def name_list(paths: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(path) + b"\0" for path in paths)
