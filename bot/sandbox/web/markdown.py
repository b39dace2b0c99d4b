"""Markdown as HTML, much as GitHub shows it: a few plain tags pass, and any other is text."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_ALLOWED = re.compile(r'(</?(?:a|b|br|code|details|sub|summary)>|<a name="[^"<>]*">)')


def to_html(text: str, *, page: bool = False) -> Markup:
    """A comment keeps its line breaks, and a page of the repository does not."""
    parser = MarkdownIt("commonmark", {"breaks": not page}).enable(["table", "strikethrough"])
    parser.add_render_rule("html_block", _raw_html)
    parser.add_render_rule("html_inline", _raw_html)
    parser.add_render_rule("fence", _fence)
    return Markup(parser.render(text))


def _raw_html(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    parts = _ALLOWED.split(_COMMENT.sub("", tokens[index].content))
    return "".join(part if odd % 2 else part.replace("<", "&lt;") for odd, part in enumerate(parts))


def _fence(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    block = f"<pre>{escape(tokens[index].content)}</pre>"
    if tokens[index].info != "mermaid":
        return block
    summary = "A diagram. GitHub draws it; to see it here, run <code>npm install mermaid</code>."
    return f'<details class="diagram"><summary>{summary}</summary>{block}</details>'
