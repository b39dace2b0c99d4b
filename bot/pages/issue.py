"""A requirement as the section of an issue that Drafthand writes."""

import re
from itertools import groupby

from bot.markup import code, commit_text
from bot.pages.handoff import Selection, template
from bot.pages.text import shorten
from families.requirements import Requirement
from families.schema import Item

_TICKED = re.compile(r"^\s*[-*+] \[[xX]\] (.*)", re.MULTILINE)


def title_of(item: Item) -> str:
    """For an issue or a milestone. GitHub takes 256 characters."""
    return shorten(commit_text(item.label), 200)


def issue_section(selection: Selection, requirement: Requirement, source: str, before: str) -> str:
    """Boxes that are ticked in the section as it was `before` stay ticked."""
    lines = "\n".join(_TICKED.findall(before))
    ticked = {each.id for each in requirement.criteria if f"({code(each.id)})" in lines}
    return template("issue").render(
        it=selection, requirement=requirement, source=source, ticked=ticked
    )


def rescued(section: str, ours: str) -> str:
    """The lines of a section that a person added or reworded, as text to follow it."""
    known = set(map(_unticked, ours.splitlines())) - {""}
    runs = groupby(section.splitlines(), lambda line: _unticked(line) in known)
    typed = ("\n".join(lines).rstrip().lstrip("\n") for is_ours, lines in runs if not is_ours)
    text = "\n\n".join(filter(None, typed))
    return text and f"\n\n**Moved out of the section above**\n\n{text}\n"


def _unticked(line: str) -> str:
    return _TICKED.sub(r"- [ ] \1", line).strip()
