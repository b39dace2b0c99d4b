"""Commits as Drafthand writes and reads them. Their trailers are its only record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.markup import commit_text
from families.changes import Difference

Trailer = tuple[str, str]

COMMAND = "Drafthand-Command"
RUN = "Drafthand-Run"
PLAYBOOK = "Drafthand-Playbook"
UNDO = "Drafthand-Undo"
REMAINING = "Drafthand-Remaining"

_ITEMS_IN_A_MESSAGE = 40


class Edit(NamedTuple):
    """One file's change, as git's ids for its two versions. None where there is no file."""

    before: str | None
    after: str | None


@dataclass(frozen=True)
class Commit:
    sha: str
    parents: tuple[str, ...]
    time: datetime
    author: str
    subject: str
    trailers: tuple[Trailer, ...]

    def trailer(self, key: str) -> str | None:
        return dict(self.trailers).get(key)


def commit_message(subject: str, body: Sequence[str], trailers: Sequence[Trailer]) -> str:
    footer = "\n".join(f"{key}: {value}" for key, value in trailers)
    paragraphs = commit_text(subject), "\n".join(map(commit_text, body)), footer
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def describe(difference: Difference) -> list[str]:
    """Lines for a commit message, which name the items."""
    groups = {"Add": difference.added, "Change": difference.changed, "Remove": difference.removed}
    lines = [f"{verb} {item.noun} {item.id}" for verb, items in groups.items() for item in items]
    if (more := len(lines) - _ITEMS_IN_A_MESSAGE) > 0:
        return [*lines[:_ITEMS_IN_A_MESSAGE], f"and {more:,} more"]
    return lines
