"""Mermaid flowcharts that hold any label, split long before Mermaid would refuse them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from bot.markup import ZERO_WIDTH_SPACE, fence
from bot.pages.text import blocks, shorten, slug

# Mermaid stops at 500 edges or 50,000 characters. Readers stop much sooner.
MOST_LINES = 80
MOST_CHARACTERS = 20_000
MOST_PARTS = 10

_SPACING = "config: {flowchart: {nodeSpacing: 20, wrappingWidth: 260}}"

BOX = '["{}"]'
ROUNDED = '("{}")'
PILL = '(["{}"])'
HEXAGON = '{{{{"{}"}}}}'

# Even inside quotes, Mermaid reads most punctuation, and "direction TB".
_SYNTAX = re.compile(r"[!-&*+:-@\[-`{-~]|(?<=direction)\s")
# Mermaid 11 finds formulas, line breaks, icons and its own placeholders after decoding entities.
_SEQUENCE = re.compile(r"\$(?=\$)|\\(?=n)|:(?=fa-)|\ufb02(?=°)|¶(?=ß)")


class Node(NamedTuple):
    name: str
    drawing: str


class Edge(NamedTuple):
    source: Node
    target: Node
    label: str = ""
    arrow: str = "-->"


def node(key: str, *lines: str, shape: str = BOX) -> Node:
    """A node of plain text; the first of several lines is a title. One key is one node."""
    name = "n_" + slug(key).replace("-", "_")
    first, *rest = map(_label, lines)
    return Node(name, shape.format("<br>".join([f"<b>{first}</b>", *rest]) if rest else first))


def flowcharts(direction: str, marks: Iterable[Node | Edge]) -> str:
    """Draw edges and lone nodes, in as many diagrams as they need, up to a limit."""
    parts = list(islice(_parts(marks), MOST_PARTS + 1))
    head = f"---\n{_SPACING}\n---\nflowchart {direction}"
    charts = [fence("\n  ".join([head, *part]), "mermaid") for part in parts]
    folded = [
        blocks(f"<details><summary>Diagram, part {number}</summary>", chart, "</details>")
        for number, chart in enumerate(charts[1:MOST_PARTS], start=2)
    ]
    rest = "*The rest is too much to draw.*" if len(parts) > MOST_PARTS else ""
    return blocks(*charts[:1], *folded, rest)


def _parts(marks: Iterable[Node | Edge]) -> Iterator[list[str]]:
    lines: dict[str, None] = {}
    for mark in marks:
        # A lone node opens a group, such as a goal and its requirements: a good place to split.
        most = MOST_LINES // 2 if isinstance(mark, Node) else MOST_LINES
        if len(lines) >= most or sum(map(len, lines)) >= MOST_CHARACTERS:
            yield list(lines)
            lines = {}
        lines.update(dict.fromkeys(_lines(mark)))
    if lines:
        yield list(lines)


def _lines(mark: Node | Edge) -> list[str]:
    if isinstance(mark, Node):
        return [mark.name + mark.drawing]
    label = f'|"{_label(mark.label)}"|' if mark.label else ""
    arrow = f"{mark.source.name} {mark.arrow}{label} {mark.target.name}"
    return [*_lines(mark.source), *_lines(mark.target), arrow]


def _label(text: str) -> str:
    words = _SEQUENCE.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", shorten(text))
    return _SYNTAX.sub(lambda found: f"#{ord(found[0])};", words) or "…"
