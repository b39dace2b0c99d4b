"""YAML text as entries and blocks of entries, which join up again without losing a byte."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml

COMMENT = re.compile(r"[ \t]*#.*")
_KEY = re.compile(r""" *["']?(.*?)["']?[ \t]*:\s""")


class Entry(NamedTuple):
    """A `key: value` or a `- value` in whole lines, and the blank and comment lines above it."""

    above: str
    body: str

    @property
    def key(self) -> str:
        match = _KEY.match(self.body)
        return match[1] if match else ""

    @property
    def indent(self) -> int:
        return len(self.body) - len(self.body.lstrip(" "))

    def moved_to(self, indent: int) -> "Entry":
        by = indent - self.indent
        return Entry(shift(self.above, by), shift(self.body, by))


@dataclass(frozen=True)
class Block:
    """A mapping or a list: the lines that open it, its entries and the comments after them."""

    head: str
    entries: list[Entry]
    tail: str
    indent: int
    dash: str = ""  # the "  - " that shares a line with an item's first field

    brackets: tuple[str, str] | None = None  # around the entries, if they were typed on one line

    def __str__(self) -> str:
        entries = self.entries
        if self.dash and entries:
            above, body = entries[0]
            entries = [Entry(above, self.dash + body[self.indent :]), *entries[1:]]
        text = self.head + "".join(map("".join, entries)) + self.tail
        line = self._on_one_line()
        return line if line and _values(line) == _values(text) else text

    def _on_one_line(self) -> str | None:
        if not self.brackets or any(
            above or re.search("#|\n.", body) for above, body in self.entries
        ):
            return None
        parts = ", ".join(body.strip().removeprefix("- ") for _, body in self.entries)
        return (parts.join(self.brackets) + self.tail.lstrip()).rstrip() + "\n"


def opener(entry: Entry) -> str:
    """The `key:` or `-` that an entry starts with, indented as it is."""
    return entry.body[: skip_opener(scan(entry.body))]


def comments(text: str) -> list[re.Match[str]]:
    """The comments in some lines of YAML, each with the spaces before it."""
    found: list[re.Match[str]] = []
    end = 0
    for token in scan(text):
        start = token.start_mark.index
        if getattr(token, "style", None) in ("|", ">"):  # its header's comment is inside the token
            start = text.index("\n", start)
        found += COMMENT.finditer(text, end, start)
        end = max(end, token.end_mark.index)
    return found


def shift(lines: str, by: int) -> str:
    """The same lines, further right or left."""
    if by < 0:
        return re.sub(rf"(?m)^ {{1,{-by}}}", "", lines)
    return re.sub(r"(?m)^(?=.)", " " * by, lines) if by else lines


def scan(text: str) -> Iterator[Any]:
    tokens: Iterator[Any] = yaml.scan(text, yaml.CBaseLoader)
    next(tokens)
    return tokens


def skip_opener(tokens: Iterator[Any]) -> int:
    last = next(token for token in tokens if type(token) in (yaml.ValueToken, yaml.BlockEntryToken))
    return int(last.end_mark.index)


def _values(text: str) -> list[object] | None:
    """What some YAML says, to tell whether text that was safe in a block is safe in brackets."""
    try:
        return [
            getattr(event, "value", type(event)) for event in yaml.parse(text, yaml.CBaseLoader)
        ]
    except yaml.YAMLError:
        return None
