"""Commits as Drafthand writes and reads them. Their trailers are its only record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.markup import commit_text

Trailer = tuple[str, str]

COMMAND = "Drafthand-Command"
RUN = "Drafthand-Run"
PLAYBOOK = "Drafthand-Playbook"
UNDO = "Drafthand-Undo"
REMAINING = "Drafthand-Remaining"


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
