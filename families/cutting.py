"""Cuts YAML text into its entries, one level at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import yaml

from families.layout import COMMENT, Block, Entry, scan, shift, skip_opener

_PREAMBLE = (yaml.DirectiveToken, yaml.DocumentStartToken, yaml.AnchorToken, yaml.TagToken)
_BLOCK = (yaml.BlockMappingStartToken, yaml.BlockSequenceStartToken, yaml.BlockEntryToken)
_FLOW_START = (yaml.FlowMappingStartToken, yaml.FlowSequenceStartToken)
_FLOW_END = (yaml.FlowMappingEndToken, yaml.FlowSequenceEndToken)
_DOCUMENT_END = re.compile(r"\n(?=(?:\.\.\.|---)\s)")
_EMPTY_ENTRY = re.compile(r" *-(?:\s+(?:~|null))?(?:\s+#.*+)*\s*")
_ONE_LINE_LIST = re.compile(r"\[[^\n\[{#]*\]")


def cut_file(text: str, keys: Iterable[str]) -> Block:
    """The top-level entries of a file. Comments before the first one belong to the file."""
    tokens = scan(text)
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
    tokens = scan(text)
    skip_opener(tokens)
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


def _key_pattern(keys: Iterable[str]) -> str:
    # Only known keys open an entry: a line of quoted text may start anywhere and hold a colon.
    # The exception is a key with no value, such as `todo:`, which the reader passes over.
    known = "|".join([*keys, "x-.*?", "<<"])
    return rf"""(?:["']?(?:{known})["']?[ \t]*:\s|[\w-]+:[ \t]*(?:#.*)?\r?\n)"""


def _split(text: str, indent: int, opening: str) -> tuple[list[Entry], str]:
    """Cut at the lines that open an entry. Parsing 20,000 items would take twenty times as long."""
    entries = []
    above = ""
    *pieces, last = re.split(rf"\n(?={' ' * indent}{opening})", text)
    for piece in (*pieces, last[:-1]):
        body, below = piece + "\n", ""
        if "#" in piece or piece[-1].isspace():
            body, below = _peel(body, indent)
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
        body += "".join(COMMENT.findall(beside))
        entries[-1] = Entry(above, body and body + "\n")
        notes = "".join(f"{margin}{note.strip()}\n" for note in COMMENT.findall(below))
        end = part[-1].end_mark.index
        source = _flow_entry(text, part, isinstance(first, yaml.FlowMappingStartToken))
        source = re.sub(rf"\n {{0,{indent}}}(?=[^ \n])", f"\n{margin}  ", source)
        entries.append(Entry(notes, margin + source))
    (_, head), *entries, (notes, _) = entries
    after = "".join(f"{note.strip()}\n" for note in COMMENT.findall(text, end))
    block = Block(head, entries, notes + shift(after, indent), indent)
    if head.strip() == "-":
        block = replace(block, head="", dash=head.rstrip() + " ")
    if indent and text.count("\n") == 1:
        closing = text[end - 1 :].partition("#")[0].rstrip("\n")
        block = replace(block, brackets=(text[: first.end_mark.index], closing))
    return block


def _flow_entry(text: str, part: list[Any], keyed: bool) -> str:
    start, end = part[0].start_mark.index, part[-1].end_mark.index
    if not keyed:
        return f"- {text[start:end]}"
    colon = next((token.end_mark.index for token in part if token.id == ":"), end)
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
