"""Finding the command in a comment."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

_QUOTING = {"blockquote", "pre", "code", "details", "div", "table", "kbd", "samp", "del", "s"}
_TAG = "\ue000"  # a private-use character, to find a line again once it is rendered


@dataclass(frozen=True)
class Invocation:
    name: str
    arguments: str
    """The rest of the comment, as typed."""


def find_command(comment: str, trigger: str) -> Invocation | None:
    """The first line that starts with `trigger` outside quotes, code and HTML."""
    pattern = rf"^ {{0,3}}({re.escape(trigger)})(?!\S)[^\S\n]*(\S*)"
    lines = list(re.finditer(pattern, comment, re.IGNORECASE | re.MULTILINE))
    if not lines:
        return None
    first = lines[0] if lines[0].start() == 0 else _first_unquoted(comment, lines)
    if first is None:
        return None
    name = first[2].lower().rstrip(".,:!") or "help"
    return Invocation(name, comment[first.end() :])


def _first_unquoted(comment: str, lines: list[re.Match[str]]) -> re.Match[str] | None:
    """Tag each line, render the comment as GitHub would, and see where the tags end up."""
    from markdown_it import MarkdownIt  # most commands open their comment, and never need it

    tagged = comment.replace(_TAG, " ")
    for index, line in reversed(list(enumerate(lines))):
        tagged = f"{tagged[: line.start(1)]}{_TAG}{index}{_TAG}{tagged[line.start(1) :]}"
    reader = _UnquotedText()
    reader.feed(MarkdownIt("commonmark").enable("table").render(tagged))
    found = re.search(rf"{_TAG}(\d+){_TAG}", "".join(reader.text))
    return lines[int(found[1])] if found and int(found[1]) < len(lines) else None


class _UnquotedText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = []
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._depth += tag in _QUOTING

    def handle_endtag(self, tag: str) -> None:
        self._depth = max(self._depth - (tag in _QUOTING), 0)

    def handle_data(self, data: str) -> None:
        if not self._depth:
            self.text.append(data)
