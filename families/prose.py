"""The intent's text: adding an issue's words to it, and merging two versions of it."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

from families.structure import Key, keyed
from families.threeway import clash, merge_order, pick

_SECTION = re.compile(rb"^(?=# )", re.MULTILINE)
_PARAGRAPH_END = re.compile(rb"\r?\n\s*\n")


def add_section(text: bytes, section: bytes) -> bytes:
    """Under a heading that is there already, only the paragraphs that are new are added."""
    heading, *paragraphs = _PARAGRAPH_END.split(section.strip())
    known = set(_PARAGRAPH_END.split(text.replace(b"\r\n", b"\n").strip()))
    if heading in known:
        paragraphs = [paragraph for paragraph in paragraphs if paragraph not in known]
        if not paragraphs:
            return text
        section = b"\n\n".join([heading + b", continued", *paragraphs])
    return _joined([text, section])


def merge_prose(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    """Both sides' changes to a text, or None if they change the same lines differently."""
    return _merge_lines(base, ours, theirs) or _merge_sections(base, ours, theirs)


def lines_only_in(text: str, other: str) -> str:
    shared = set(other.splitlines())
    return " ".join(line for line in text.splitlines() if line not in shared).strip()


def _merge_lines(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    lines = base.splitlines(True)
    hunks = set()
    for side in (ours.splitlines(True), theirs.splitlines(True)):
        for action, start, end, first, last in SequenceMatcher(None, lines, side).get_opcodes():
            if action != "equal":
                hunks.add((start, end, tuple(side[first:last])))
    if any(later[0] <= earlier[1] for earlier, later in pairwise(sorted(hunks))):
        return None
    for start, end, replacement in sorted(hunks, reverse=True):
        lines[start:end] = replacement
    return b"".join(lines)


def _merge_sections(*texts: bytes) -> bytes | None:
    """Each issue adds a section at the end, where a merge by line would always clash."""
    sides = [_sections(text) for text in texts]
    kept = {}
    for key in sides[1] | sides[2]:
        versions = [side.get(key, b"") for side in sides]
        section = _merge_lines(*versions) if clash(*versions) else pick(*versions)
        if section is None:
            return None
        kept[key] = section
    return _joined([kept[key] for key in merge_order(sides, kept, ordered=True)[0]])


def _sections(text: bytes) -> dict[Key, bytes]:
    """By heading. What comes before the first has none."""
    first, *rest = (section.rstrip() for section in _SECTION.split(text))
    headings = ["", *(section.splitlines()[0] for section in rest)]
    return dict(zip(keyed(headings), [first, *rest], strict=True))


def _joined(sections: list[bytes]) -> bytes:
    return b"\n\n".join(filter(None, map(bytes.rstrip, sections))) + b"\n"
