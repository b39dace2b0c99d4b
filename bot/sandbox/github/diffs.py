"""Which lines a diff shows, and where a line goes when a later commit moves it."""

import re
from dataclasses import dataclass, field

from bot.sandbox.github.git import Git

HUNK_HEADER = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
# Git is asked for these in place of "-" and "+", so no line of a file can pass for a heading.
SIGNS = {"<": "-", ">": "+", " ": " "}


@dataclass(frozen=True)
class Hunk:
    header: str
    old: range
    new: range
    lines: list[str] = field(default_factory=list)

    def numbers(self, side: str) -> range:
        return self.old if side == "LEFT" else self.new

    def down_to(self, side: str, line: int) -> str:
        """The excerpt that GitHub shows above a thread."""
        other_side = "+" if side == "LEFT" else "-"
        places = [place for place, text in enumerate(self.lines) if text[0] != other_side]
        end = places[self.numbers(side).index(line)]
        return "\n".join([self.header, *self.lines[: end + 1]])


def hunks_by_path(git: Git, revisions: str, context: int) -> dict[str, list[Hunk]]:
    signs = ["--output-indicator-old=<", "--output-indicator-new=>"]
    hunks: dict[str, list[Hunk]] = {}
    path = ""
    for line in git.run("diff", f"--unified={context}", *signs, revisions, "--").split("\n"):
        if line.startswith(("--- a/", "+++ b/")):
            path = line[len("+++ b/") :].removesuffix("\t")
        elif header := HUNK_HEADER.match(line):
            old, old_count, new, new_count = map(int, header.groups("1"))
            hunk = Hunk(line, range(old, old + old_count), range(new, new + new_count))
            hunks.setdefault(path, []).append(hunk)
        elif line[:1] in SIGNS:
            hunks[path][-1].lines.append(SIGNS[line[0]] + line[1:])
    return hunks


def follow(line: int, hunks: list[Hunk]) -> int | None:
    """The line's number after hunks without context, or None if they changed it."""
    if any(line in hunk.old for hunk in hunks):
        return None
    return line + sum(len(hunk.new) - len(hunk.old) for hunk in hunks if hunk.old.start < line)
