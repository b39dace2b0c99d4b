"""The one place that escapes text, so that words from a model or a file stay words."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, nodes, pass_context
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

ZERO_WIDTH_SPACE = "\u200b"

# Control codes, direction overrides and lone surrogates; not tabs or line ends.
_UNPRINTABLE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

# GitHub acts on these whatever Markdown escapes surround them. A zero-width space stops it.
_TRIGGER = re.compile(
    r"""
      (?<![a-z0-9]) @ (?=\w)                                  # a mention
    | (?: \# | gh- | /(?:issues|pull|discussions)/ ) (?=\d)   # an issue
    | \[ (?= (?:skip|no)[ _-]\w+\] | \w+[ _-]skip\] )         # [skip ci] and its kin
    | ^ \w+ - (?= [\w-]+ [ ]? : )                             # a trailer
    | (?<!\w) : (?= [\w+-]+ : )                               # an emoji, which may be an image
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SYNTAX = re.compile(
    r"""
      [\\`*~\[\]|]
    | (?<![^\W_]) _ | _ (?![^\W_])      # snake_case is not emphasis
    | < (?![ ]) | & (?= \#?\w+; )       # a tag or an entity
    | (?<=\S) \$ (?!\w)                 # the end of a formula
    | ^ (?: [#>=:] | [-+](?!\w) )       # the start of a block
    | (?<=[ ]) \# (?= \#*$ )            # the end of a heading
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")
# A backslash would not do for these: HTML blocks ignore it, and a bare address swallows it.
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
# Every pattern above needs one of these, or a start that is a list's number or no word at all.
_SUSPECT = re.compile(r"[\\`*~\[\]|_<&$#@:/]|[hH]-\d")
_MARKER = re.compile(r"<!--(?=\s*drafthand)", re.IGNORECASE)


def printable(text: str) -> str:
    """Text that cannot steer a terminal: only tabs and line ends are left of the control codes."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Printable text with every run of white space made one space."""
    line = " ".join(text.split())
    return line if line.isprintable() else printable(line)


def commit_text(text: str) -> str:
    """One line of a commit message that closes no issue, skips no check and is no trailer."""
    return _TRIGGER.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", one_line(text))


def inline(text: object) -> Markup:
    """One line of Markdown, safe in a sentence, heading, table cell or link. Markup passes."""
    if isinstance(text, Markup):
        return text
    line = one_line(str(text))
    if line[:1].isalnum() and not (_SUSPECT.search(line) or _LIST_NUMBER.match(line)):
        return Markup(line)
    line = _SYNTAX.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), commit_text(line))
    return Markup(_LIST_NUMBER.sub(r"\1\\", line))


def prose(text: str) -> Markup:
    """Markdown that keeps the text's lines and paragraphs, and gives it no other structure."""
    lines = "\n".join(inline(line) for line in text.splitlines())
    return Markup(re.sub(r"\n{3,}", "\n\n", lines).strip("\n"))


def code(text: object) -> Markup:
    """A code span, safe wherever `inline` is."""
    line = one_line(str(text))
    # Backticks cannot hold a pipe both inside and outside tables, nor hide anything from a search.
    if _SUSPECT.search(line) and (re.search("[`|]|<!--", line) or _TRIGGER.search(line)):
        return Markup(f"<code>{inline(line)}</code>")
    return Markup(f"`{line}`" if line else "")


def fence(text: str, language: str = "") -> Markup:
    """A code block that its text cannot close. Only a `<!-- drafthand` marker in it is altered."""
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    body = _MARKER.sub(f"<!{ZERO_WIDTH_SPACE}--", text).removesuffix("\n")
    return Markup(f"{ticks}{language}\n{body}\n{ticks}")


def link(text: object, address: str) -> Markup:
    """A link to a web or relative address. With any other scheme, the text alone."""
    if re.match(r"(?!https?://)[^/?#]*:", address, re.IGNORECASE):
        return inline(text)
    target = quote(printable(address), safe="/:?#&=%+,@")
    return Markup(f"[{inline(text)}]({target})")


def plural(count: int, noun: str, many: str = "") -> str:
    """Such as "1 goal" or "3 goals". Give `many` where the plural is not the noun and an s."""
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def template_environment(package: str) -> Environment:
    """Templates from the package's `templates` folder, with every value passed through `inline`."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,  # so that macros and blocks give Markup
        finalize=pass_context(lambda _, value: _fragment(value)),  # constants are not folded
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.code_generator_class = _MarkdownGenerator
    environment.filters.update(
        code=code, fence=fence, inline=inline, join=_join, link=link, plural=plural, prose=prose
    )
    return environment


def _join(values: Iterable[object], separator: str = "") -> str:
    """Jinja's own `join` would escape text for HTML, not Markdown, when it meets Markup."""
    parts = list(values)
    if not any(isinstance(part, Markup) for part in parts):
        return separator.join(map(str, parts))
    return Markup(separator.join(map(_fragment, parts)))


def _fragment(value: object) -> Markup:
    """Like `inline`, but a space at either end stays, as in `{{ ", " if more }}`."""
    if isinstance(value, Markup):
        return value
    text = "" if value is None else str(value)
    before, after = text.startswith(" "), text.lstrip().endswith(" ")
    return Markup(f"{' ' * before}{inline(text)}{' ' * after}")


class _MarkdownGenerator(CodeGenerator):
    """Compiles `a ~ b` as `[a, b] | join`, which has the same need."""

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.write("environment.filters['join'](")
        self.visit(nodes.List(node.nodes), frame)
        self.write(")")
