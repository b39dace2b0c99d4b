"""A Markdown document as a tree: headings hold their sections, and list items their sub-lists."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from textwrap import indent
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

UNSPACED = "\u2e80-\u9fff\uff00-\uffef"
"""Chinese and Japanese characters, which have no spaces between them."""

# The parser drops whatever is nested deeper than its limit, which is usually nine lists.
_PARSER = MarkdownIt("commonmark", {"maxNesting": 200})
_PARSER.enable("table").disable(["inline", "reference"])
_CODE_BOLD_OR_COMMENT = re.compile(r"(`[^`]+`)|\*\*([^\s*/](?:[^*]|\*(?!\*))*)\*\*|<!--[^<]*?-->")
_WRAP = re.compile(rf"(?<=[{UNSPACED}])\n(?=[{UNSPACED}])")
# People often give each labelled line no blank line of its own.
_LABELLED_LINE = re.compile(
    r"\n(?=\*\*[^*\n]+([:\uff1a]\*\*|\*\* ?[:\uff1a])|\*\*[A-Z]+-\d|[A-Z]+-?\d[\w.]*:)"
)
_DOTTED_NUMBER = r"\d+\.\d+\.? "  # a list to people, though not to Markdown
_NUMBERED_LINE = re.compile(rf"\n(?=({_DOTTED_NUMBER}))")


@dataclass(eq=False)
class Block:
    kind: Literal["heading", "paragraph", "item", "header", "row", "code", "html"]
    source: str
    lines: range
    """Its own lines, counted from 1, without its children's."""
    level: int = 0
    marker: str = ""
    children: list["Block"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.text = self.source if self.kind == "code" else plain(self.source)

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Passage:
    """Lines of a document, and the heading that they are under."""

    line: int
    last_line: int
    heading: str


def read_outline(text: str) -> Block:
    root = Block("heading", "", range(1, 1))
    parents = [root]
    tokens = _PARSER.parse(text.replace("\xa0", " "))  # as pasted from a word processor
    for at, token in enumerate(tokens):
        if token.type == "list_item_close":
            _take_first_paragraph(parents.pop())
        for block in _blocks(tokens, at):
            while block.level and parents[-1].level >= block.level:
                parents.pop()
            parents[-1].children.append(block)
            if block.level or block.kind == "item":
                parents.append(block)
    return root


def written(blocks: Sequence[Block]) -> str:
    """The words of some blocks, one paragraph to a line, with lists still lists."""
    lines = []
    for block in blocks:
        if block.kind != "html":
            lines.append(f"{block.marker} {block.text}" if block.marker else block.text)
            lines.append(indent(written(block.children), "  " if block.marker else ""))
    return "\n".join(filter(None, lines))


def passages_outside(carried: Set[int], section: Block) -> Iterator[Passage]:
    """What has none of the `carried` lines: whole sections, or else runs of blocks."""
    if section.level and (whole := _untouched(section, carried)):
        yield Passage(whole[0], whole[-1], section.text)
        return
    run: list[int] = []
    for block in section.children:
        if not block.level and (lines := _untouched(block, carried)):
            run += lines
            continue
        if run:
            yield Passage(run[0], run[-1], section.text)
            run = []
        if block.level:
            yield from passages_outside(carried, block)
        else:
            inner = passages_outside(carried, block)
            yield from (Passage(each.line, each.last_line, section.text) for each in inner)
    if run:
        yield Passage(run[0], run[-1], section.text)


def _untouched(block: Block, carried: Set[int]) -> list[int]:
    if not carried.isdisjoint(block.lines):
        return []
    lines = [line for each in block.walk() for line in each.lines]
    return lines if carried.isdisjoint(lines) else []


def _blocks(tokens: Sequence[Token], at: int) -> Iterator[Block]:
    token = tokens[at]
    if token.map is None:
        return
    lines = range(token.map[0] + 1, token.map[1] + 1)
    match token.type:
        case "heading_open" if token.level == 0:
            yield Block("heading", tokens[at + 1].content, lines, level=int(token.tag[1]))
        case "paragraph_open" | "heading_open":
            yield from _paragraphs(tokens[at + 1].content, lines.start)
        case "list_item_open":
            yield Block("item", "", lines[:1], marker=f"{token.info}." if token.info else "-")
        case "tr_open":
            end = next(n for n in range(at, len(tokens)) if tokens[n].type == "tr_close")
            cells = " | ".join(cell.content for cell in tokens[at + 2 : end : 3])
            yield Block("header" if tokens[at - 1].type == "thead_open" else "row", cells, lines)
        case "fence" | "code_block":
            yield Block("code", f"```{token.info}\n{token.content.rstrip()}\n```", lines)
        case "html_block":
            yield Block("html", "", lines)


def _paragraphs(source: str, start: int) -> Iterator[Block]:
    source = "\n".join(line.strip() for line in source.split("\n"))
    boundary = _NUMBERED_LINE if re.match(_DOTTED_NUMBER, source) else _LABELLED_LINE
    for part in [source] if "<!--" in source else boundary.split(source)[::2]:
        lines = range(start, start := start + part.count("\n") + 1)
        yield Block("paragraph", part, lines)


def _take_first_paragraph(item: Block) -> None:
    if item.children and item.children[0].kind == "paragraph":
        first = item.children.pop(0)
        item.source, item.text, item.lines = first.source, first.text, first.lines


def plain(source: str) -> str:
    """Unwrapped, without bold or comments. Other marks may be meant literally, so they stay."""
    text = _CODE_BOLD_OR_COMMENT.sub(lambda found: found[1] or found[2] or "", source)
    return (_WRAP.sub("", text).replace("\n", " ") if "\n" in text else text).strip()
