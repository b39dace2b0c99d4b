"""Where a coding agent may read, and what it may change."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class Bounds:
    """`globs` are relative to the top of the repository. One that matches a folder covers it."""

    def __init__(self, globs: Sequence[str], specifications: str) -> None:
        self.globs = globs
        self.reserved = (".github", specifications)
        """What decides the task and its checks is not the agent's to change, whatever the globs."""
        self._patterns = [_pattern(glob) for glob in globs]

    def allow(self, path: str) -> bool:
        reserved = tuple(f"{folder}/".casefold() for folder in self.reserved)
        if _is_gits(path) or f"{path}/".casefold().startswith(reserved):
            return False
        return any(pattern.fullmatch(path) for pattern in self._patterns)

    def objection(self, root: Path, path: str, *, writing: bool) -> str:
        """Why the agent may not have a path that it names, once links are resolved."""
        if "\0" in path:
            return "it is not a path"
        real = Path(os.path.realpath(root / path))
        if not real.is_relative_to(root.resolve()):
            return "it leads out of the repository"
        name = real.relative_to(root.resolve()).as_posix()
        if _is_gits(name):
            return "it is git's own"
        return "" if not writing or self.allow(name) else "it is outside the allowed paths"


def _is_gits(path: str) -> bool:
    return ".git" in path.casefold().split("/")


def _pattern(glob: str) -> re.Pattern[str]:
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", "/".join(PurePosixPath(glob).parts) or "**")
    text = "".join(_WILDCARDS.get(part) or re.escape(part) for part in parts)
    return re.compile(f"{text}(?:/.*)?", re.DOTALL)
