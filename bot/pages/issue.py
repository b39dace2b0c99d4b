"""A requirement as the section of an issue that Drafthand writes."""

import re

from bot.markup import code, commit_text
from bot.pages.handoff import Selection, template
from bot.pages.text import shorten
from families.requirements import Requirement
from families.schema import Item

_TICKED = re.compile(r"^\s*[-*+] \[[xX]\] .*", re.MULTILINE)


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
