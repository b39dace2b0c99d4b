"""Which lines a diff shows, and where a line goes when a later commit moves it."""

import re
from dataclasses import dataclass

from bot.sandbox.github.git import Git

HUNK_HEADER = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


@dataclass(frozen=True)
class Hunk:
    old: range
    new: range

    def shows(self, side: str, line: int) -> bool:
        return line in (self.old if side == "LEFT" else self.new)


def hunks_by_path(git: Git, revisions: str, context: int) -> dict[str, list[Hunk]]:
    # With other indicators, no line of a file can pass for a "+++" heading.
    indicators = ["--output-indicator-old=<", "--output-indicator-new=>"]
    hunks: dict[str, list[Hunk]] = {}
    path = ""
    for line in git.run("diff", f"--unified={context}", *indicators, revisions, "--").split("\n"):
        if line.startswith(("--- a/", "+++ b/")):
            path = line[len("+++ b/") :].removesuffix("\t")
        elif header := HUNK_HEADER.match(line):
            old, old_count, new, new_count = map(int, header.groups("1"))
            hunk = Hunk(range(old, old + old_count), range(new, new + new_count))
            hunks.setdefault(path, []).append(hunk)
    return hunks


def follow(line: int, hunks: list[Hunk]) -> int | None:
    """The line's number after hunks without context, or None if they changed it."""
    if any(line in hunk.old for hunk in hunks):
        return None
    return line + sum(len(hunk.new) - len(hunk.old) for hunk in hunks if hunk.old.start < line)
