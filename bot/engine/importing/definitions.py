"""Which blocks of a document define a requirement, as opposed to mentioning one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.engine.importing import labels
from bot.engine.importing.labels import Label
from bot.engine.importing.outline import Block, plain, written

_ALWAYS = {"FR", "NFR", "REQ", "RF", "RNF"}
# Success and acceptance criteria, edge cases, assumptions, questions, priorities and tasks.
_NEVER = {"SC", "AC", "AS", "EC", "A", "Q", "P", "T", "US", "CHK"}
_CAPTION = re.compile(r"\*\*([^*]+?)(?:[:\uff1a]\s*\*\*|\*\*\s*(?:\([^)]*\))?(?:[:\uff1a]|$))")
_BOLD_TITLE = re.compile(r"\*\*([^*]+?)(?:[:\uff1a]\*\*|\*\*(?:[:\uff1a\n]| [-\u2013\u2014] |$))")
_WITHDRAWN = re.compile(r"(REMOVED|RENAMED) Requirements", re.IGNORECASE)

Definitions = dict[Block, Label]


def definitions(root: Block) -> Definitions:
    """An id belongs to the chapter that defines most. In other chapters it is a cross-reference."""
    chapters = [_in_chapter(title, blocks) for title, blocks in _chapters(root)]
    defined: Definitions = {}
    claimed: set[str] = set()
    for found in sorted(chapters, key=_weight, reverse=True):
        in_prose = _ids_in_prose(found)
        for block, label in found.items():
            repeats_prose = block.kind == "row" and label.name in in_prose
            if label.name not in claimed and not repeats_prose:
                defined[block] = label
        claimed.update(label.name for label in found.values() if label.prefix)
    return defined


def caption(block: Block) -> tuple[str, str]:
    """A heading, or the words in bold that open a paragraph; then what follows them."""
    if block.level:
        return block.text, ""
    if block.kind == "paragraph":
        if found := _CAPTION.match(block.source):
            return found[1], plain(block.source[found.end() :])
        if block.text.endswith(":") and len(block.text.split()) <= 3:
            return block.text[:-1], ""
    return "", block.text


def opens_criteria(block: Block) -> bool:
    name, _ = caption(block)
    return bool(labels.about_acceptance(name) or labels.names_a_scenario(name))


def _chapters(section: Block) -> Iterator[tuple[str, list[Block]]]:
    parts = {b: None for b in section.children if b.level in (1, 2) and not _heading_label(b)}
    yield "", [block for block in section.children if block not in parts]
    for part in parts:
        if part.level == 1:
            yield from _chapters(part)
        elif not _WITHDRAWN.match(part.text):
            yield part.text, part.children


def _in_chapter(title: str, blocks: list[Block]) -> Definitions:
    """An unfamiliar prefix, such as `UX`, counts only among requirements."""
    found = dict(_candidates(blocks))
    if labels.about_requirements(title) or any(each.prefix in _ALWAYS for each in found.values()):
        return found
    return {block: label for block, label in found.items() if not label.prefix}


def _ids_in_prose(found: Definitions) -> set[str]:
    return {label.name for block, label in found.items() if label.prefix and block.kind != "row"}


def _weight(found: Definitions) -> tuple[int, int]:
    return len(_ids_in_prose(found)), sum(
        len(label.rest) for label in found.values() if label.prefix
    )


def _candidates(blocks: list[Block], within: Label | None = None) -> Iterator[tuple[Block, Label]]:
    """Within a requirement, most things that look like ids are criteria, or terms such as UTF-8."""
    for block in blocks:
        label = _heading_label(block) if block.level else _line_label(block)
        if label and (block.level or not within or label.prefix in ("FR", "NFR", within.prefix)):
            yield block, label
        if not (label and label.form == "named"):
            yield from _candidates(block.children, label or within)


def _heading_label(heading: Block) -> Label | None:
    if label := labels.announced(heading.text):
        return label
    label = labels.coded(heading.text, set_apart=True)
    if _has_the_shape_of_a_story(heading):
        if label:
            return Label("numbered", label.name, label.short, f"{label.note} {label.rest}".strip())
        return labels.by_position(heading.text)
    if labels.about_a_story(heading.text) and heading.level > 2 and _is_prose(heading):
        return Label("story", heading.text, "us", "")
    return _if_an_id(label)


def _line_label(block: Block) -> Label | None:
    if block.kind in ("code", "html", "header"):
        return None
    label = labels.coded(block.text, set_apart=block.source.startswith(("**", "__", "[")))
    if label and (bold := _BOLD_TITLE.match(block.source)):
        titled = labels.coded(plain(bold[1]), set_apart=True)
        if titled and titled.rest:
            note = f"{titled.note} {titled.rest}".strip()
            label = replace(titled, note=note, rest=plain(block.source[bold.end() :]))
    return _if_an_id(label)


def _if_an_id(label: Label | None) -> Label | None:
    """`FR1` is one, but `S3` and `HTTP 404` are not."""
    if label and (label.prefix in _ALWAYS or ("-" in label.name and label.prefix not in _NEVER)):
        return label
    return None


def _has_the_shape_of_a_story(heading: Block) -> bool:
    """A story, then criteria. In a language that we lack, they still say SHALL."""
    first, *others = heading.children or [heading]
    if heading.level < 2 or first.kind != "paragraph" or not (name := caption(first)[0]):
        return False
    if labels.about_a_story(name):
        return any(map(opens_criteria, others))
    return any(b.level and not _heading_label(b) and "SHALL" in written([b]) for b in others)


def _is_prose(heading: Block) -> bool:
    """Early spec-kit files have one `Primary User Story`, with no number."""
    kinds = {block.kind for block in heading.children}
    return "paragraph" in kinds and "heading" not in kinds
