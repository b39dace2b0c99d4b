"""Outcomes as Markdown. Templates hold the wording, and escape every value they are given."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from bot.markup import code, inline, plural, template_environment
from bot.views.place import Place
from bot.views.shorten import SECTION_BREAK, sections, shorten
from families.changes import Change

_PLURALS = {"criterion": "criteria", "capability": "capabilities", "opportunity": "opportunities"}
_MOST_KINDS = 4


def render(outcome: object, place: Place, template: str = "", **values: object) -> str:
    """Fill in the template named after the outcome's class, within GitHub's limit on a body."""
    name = template or re.sub(r"(?<!^)(?=[A-Z])", "_", type(outcome).__name__).lower()
    text = _templates().get_template(f"{name}.md.j2").render(it=outcome, place=place, **values)
    if place.url is None:
        return "\n\n".join(sections(text))
    folder = place.spec.folder if place.spec else ""
    return shorten(text, place.file(folder, "the whole specification"))


def progress_text(steps: Sequence[str]) -> str:
    return _templates().get_template("progress.md.j2").render(steps=steps).strip()


def sentence(message: str) -> Markup:
    """One of our own messages, in which backticks mark code. It may quote anybody's text."""
    parts = re.split(r"( ?)`([^`]+)`( ?)", message)
    styles = inline, Markup, code, Markup
    return Markup("").join(styles[index % 4](part) for index, part in enumerate(parts))


def tally(changes: Sequence[Change]) -> list[str]:
    """Such as ["the brief's problem", "3 requirements", "1 criterion", "9 other items"]."""
    headers = [
        f"the {change.family}'s {field.name.replace('_', ' ')}"
        for change in changes
        if change.noun == "header"
        for field in change.fields
    ]
    counts = list(Counter(change.noun for change in changes if change.noun != "header").items())
    if len(counts) > _MOST_KINDS:
        rest = sum(count for _, count in counts[_MOST_KINDS - 1 :])
        counts[_MOST_KINDS - 1 :] = [("other item", rest)]
    return headers + [plural(count, noun, _PLURALS.get(noun, "")) for noun, count in counts]


def series(parts: Iterable[object], most: int = 8) -> Markup:
    """Such as "a, b and c"."""
    shown = [inline(part) for part in parts]
    if len(shown) > most:
        shown[most - 1 :] = [inline(f"{len(shown) - most + 1:,} more")]
    return Markup(" and ").join(filter(None, [Markup(", ").join(shown[:-1]), *shown[-1:]]))


@cache
def _templates() -> Environment:
    environment = template_environment("bot.views")
    environment.filters.update(sentence=sentence, tally=tally, series=series)
    environment.globals["section_break"] = Markup(SECTION_BREAK)
    return environment
