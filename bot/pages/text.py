"""Small pieces that every page is built from."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256

from bot.markup import one_line

_PLAIN_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_RESERVED_ON_WINDOWS = re.compile(r"aux|con|nul|prn|com\d|lpt\d")


def slug(item_id: str) -> str:
    """A name for an id's file, anchor or node that stays distinct on any disk."""
    if len(item_id) <= 60 and _PLAIN_ID.fullmatch(item_id):
        return f"{item_id}--id" if _RESERVED_ON_WINDOWS.fullmatch(item_id) else item_id
    words = "-".join(re.findall("[a-z0-9]+", item_id.lower()[:40])) or "id"
    return f"{words}--{sha256(ascii(item_id).encode()).hexdigest()[:8]}"


def shorten(text: str, width: int = 80) -> str:
    """One line of at most `width` characters, cut between words where it has any."""
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1].rsplit(" ", 1)[0] + "…"


def and_more(count: int, shown: int) -> list[str]:
    """What ends a list of `count` things that stops after `shown` of them, if anything does."""
    return [f"and {count - shown:,} more"] if count > shown else []


def heading_for(name: str) -> str:
    """A field's or family's name as people write it."""
    return "Non-goals" if name == "non_goals" else name.replace("_", " ").capitalize()


def blocks(*parts: str) -> str:
    """Markdown blocks with a blank line between them. Empty ones are left out."""
    return "\n\n".join(filter(None, parts))


def section(heading: str, *parts: str) -> str:
    """A heading and its blocks, or nothing if there are none."""
    return blocks(heading, *parts) if any(parts) else ""


def bullets(entries: Iterable[str], *, numbered: bool = False) -> str:
    """A list. Every number is written as 1, so that an insertion changes one line."""
    mark, indent = ("1. ", "\n   ") if numbered else ("- ", "\n  ")
    return "\n".join([mark + entry.replace("\n", indent) for entry in entries])


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A table without its empty columns, or nothing if there are no rows."""
    used = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    lines = [headings, ["---"] * len(headings), *rows] if used else []
    return "\n".join(f"| {' | '.join(line[column] for column in used)} |" for line in lines)
