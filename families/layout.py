"""Cuts YAML text into its entries, one level at a time, without losing a byte or a comment."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

_PREAMBLE = (yaml.DirectiveToken, yaml.DocumentStartToken, yaml.AnchorToken, yaml.TagToken)
_BLOCK = (yaml.BlockMappingStartToken, yaml.BlockSequenceStartToken, yaml.BlockEntryToken)
_FLOW_START = (yaml.FlowMappingStartToken, yaml.FlowSequenceStartToken)
_FLOW_END = (yaml.FlowMappingEndToken, yaml.FlowSequenceEndToken)
_COMMENT = re.compile(r"[ \t]*#.*")
_DOCUMENT_END = re.compile(r"\n(?=(?:\.\.\.|---)\s)")
_EMPTY_ENTRY = re.compile(r" *-(?:\s+(?:~|null))?(?:\s+#.*+)*\s*")
_ONE_LINE_LIST = re.compile(r"\[[^\n\[{#]*\]")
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

    def __str__(self) -> str:
        entries = self.entries
        if self.dash:
            above, body = entries[0]
            entries = [Entry(above, self.dash + body[self.indent :]), *entries[1:]]
        return self.head + "".join(map("".join, entries)) + self.tail


def cut_file(text: str, keys: Iterable[str]) -> Block:
    """The top-level entries of a file. Comments before the first one belong to the file."""
    tokens = _scan(text)
    first: Any = next(token for token in tokens if not isinstance(token, _PREAMBLE))
    start, indent = first.start_mark.index, first.start_mark.column
    if isinstance(first, yaml.FlowMappingStartToken):
        return _unfold(text, first, tokens, indent=0)
    if not isinstance(first, yaml.BlockMappingStartToken):
        return Block(text[:start], [], "", 0)
    marker = _DOCUMENT_END.search(text, start)
    end = marker.end() if marker else len(text)
    entries, tail = _split(text[start - indent : end], indent, _key_pattern(keys))
    return Block(text[: start - indent], entries, tail + text[end:], indent)


def cut(entry: Entry, keys: Iterable[str]) -> Block | None:
    """The entries inside an entry, or None for a scalar, an alias or a one-line list of scalars."""
    text = entry.body
    tokens = _scan(text)
    _skip_opener(tokens)
    first: Any = next(token for token in tokens if not isinstance(token, _PREAMBLE))
    start, indent = first.start_mark.index, first.start_mark.column
    if isinstance(first, _FLOW_START):
        if _ONE_LINE_LIST.match(text, start):
            return None
        return _unfold(text, first, tokens, entry.indent + 2)
    if not isinstance(first, _BLOCK):
        return None
    head, dash = text[: start - indent], text[start - indent : start]
    opening = _key_pattern(keys) if isinstance(first, yaml.BlockMappingStartToken) else r"-\s"
    entries, tail = _split(" " * indent + text[start:], indent, opening)
    if not entries:
        return None
    head, above = _peel(head, indent)
    entries[0] = Entry(above + entries[0].above, entries[0].body)
    return Block(head, entries, tail, indent, dash if dash.strip() else "")


def opener(entry: Entry) -> str:
    """The `key:` or `-` that an entry starts with, indented as it is."""
    return entry.body[: _skip_opener(_scan(entry.body))]


def comments(text: str) -> list[re.Match[str]]:
    """The comments in some lines of YAML, each with the spaces before it."""
    found: list[re.Match[str]] = []
    end = 0
    for token in _scan(text):
        start = token.start_mark.index
        if getattr(token, "style", None) in ("|", ">"):  # its header's comment is inside the token
            start = text.index("\n", start)
        found += _COMMENT.finditer(text, end, start)
        end = max(end, token.end_mark.index)
    return found


def shift(lines: str, by: int) -> str:
    """The same lines, further right or left."""
    if by < 0:
        return re.sub(rf"(?m)^ {{1,{-by}}}", "", lines)
    return re.sub(r"(?m)^(?=.)", " " * by, lines) if by else lines


def _scan(text: str) -> Iterator[Any]:
    tokens: Iterator[Any] = yaml.scan(text, yaml.CBaseLoader)
    next(tokens)
    return tokens


def _skip_opener(tokens: Iterator[Any]) -> int:
    last = next(token for token in tokens if type(token) in (yaml.ValueToken, yaml.BlockEntryToken))
    return int(last.end_mark.index)


def _key_pattern(keys: Iterable[str]) -> str:
    # Only known keys open an entry: a line of quoted text may start anywhere and hold a colon.
    return rf"""["']?(?:{"|".join([*keys, "x-.*?", "<<"])})["']?[ \t]*:\s"""


def _split(text: str, indent: int, opening: str) -> tuple[list[Entry], str]:
    """Cut at the lines that open an entry. Parsing 20,000 items would take twenty times as long."""
    starts = [match.end() for match in re.finditer(rf"\n(?={' ' * indent}{opening})", text)]
    entries = []
    above = ""
    for start, end in pairwise([0, *starts, len(text)]):
        body, below = _peel(text[start:end], indent)
        if _EMPTY_ENTRY.fullmatch(body):  # the reader passes over a lone dash
            above += body + below
        else:
            entries.append(Entry(above, body))
            above = below
    return entries, above


def _peel(text: str, indent: int) -> tuple[str, str]:
    """Part the last blank and comment lines from text, except comments indented as its content."""
    end = len(text)
    while end:
        start = text.rfind("\n", 0, end - 1) + 1
        line = text[start:end]
        if not (line.isspace() or line[: indent + 1].lstrip().startswith("#")):
            break
        end = start
    return text[:end], text[end:]


def _unfold(text: str, first: Any, tokens: Iterator[Any], indent: int) -> Block:
    """A flow collection in block style, in which each entry keeps its own text and comments."""
    margin = " " * indent
    end = first.end_mark.index
    head = text[: first.start_mark.index].rstrip()
    entries = [Entry("", head)]
    for part in _flow_parts(tokens):
        start = part[0].start_mark.index
        beside, _, below = text[end:start].partition("\n")
        above, body = entries[-1]
        body += "".join(_COMMENT.findall(beside))
        entries[-1] = Entry(above, body and body + "\n")
        notes = "".join(f"{margin}{note.strip()}\n" for note in _COMMENT.findall(below))
        end = part[-1].end_mark.index
        source = _flow_entry(text, part, isinstance(first, yaml.FlowMappingStartToken))
        entries.append(
            Entry(notes, margin + re.sub(rf"\n {{0,{indent}}}(?=[^ \n])", f"\n{margin}  ", source))
        )
    (_, head), *entries, (notes, _) = entries
    after = "".join(f"{note.strip()}\n" for note in _COMMENT.findall(text, end))
    return Block(head, entries, notes + shift(after, indent), indent)


def _flow_entry(text: str, part: list[Any], keyed: bool) -> str:
    start, end = part[0].start_mark.index, part[-1].end_mark.index
    if not keyed:
        return f"- {text[start:end]}"
    colon = next((t.end_mark.index for t in part if type(t) is yaml.ValueToken), end)
    return f"{text[start:colon].removesuffix(':')}: {text[colon:end].lstrip(' ')}".rstrip()


def _flow_parts(tokens: Iterator[Any]) -> Iterator[list[Any]]:
    """The tokens of each entry of a flow collection, and last its closing bracket."""
    depth = 0
    part: list[Any] = []
    for token in tokens:
        if depth == 0 and isinstance(token, (yaml.FlowEntryToken, *_FLOW_END)):
            if part:
                yield part
            part = []
            if isinstance(token, _FLOW_END):
                yield [token]
                return
        else:
            depth += isinstance(token, _FLOW_START) - isinstance(token, _FLOW_END)
            part.append(token)
