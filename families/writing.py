"""A family's new value as a file, in which whatever did not change keeps its bytes."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import yaml

from families.anchors import meanings, spell_out
from families.cutting import cut_file
from families.document import Document
from families.layout import Block, Entry, comments
from families.reading import read_record
from families.schema import Family, sections, slots
from families.spelling import Style
from families.splicing import inside, refill_record
from families.structure import fields
from families.threeway import merge_comments
from families.weaving import Opened, weave_record


def rewrite(document: Document | None, value: Family) -> bytes:
    """The file that says `value`. A missing or unreadable one is written from nothing."""
    if document and document.value == value:
        return document.content
    first = draft = _Draft(document, type(value))
    with suppress(yaml.YAMLError):  # from a cut through quoted text that looks like a field
        # A second pass mends a block of text that took in the blank lines now after it.
        for _ in range(2):
            text = spell_out(draft.saying(value), draft.anchors)
            if not draft.anchors and _reads_back(*_changed_part(text, value, draft.value)):
                return first.encode(text)
            result = Document(value.family, "", text.encode())
            if result.value == value:
                return first.encode(text)
            if result.value is None:
                break
            draft = _Draft(result, type(value))
    notes = "".join(f"{note[0].strip()}\n" for note in comments(first.text))
    return first.encode(notes + _Draft(None, type(value)).saying(value))


def rewrite_merged(
    base: Document | None, ours: Document | None, theirs: Document | None, value: Family
) -> bytes:
    """Our file made to say `value`, using their text for their changes and both sides' comments."""
    if not (ours and theirs):
        return rewrite(ours or theirs, value)
    old, mine, other = (_Draft(side, type(value)) for side in (base, ours, theirs))
    disputed = {
        name: meant
        for name, meant in other.anchors.items()
        if mine.anchors.get(name, meant) != meant
    }
    other.text = spell_out(other.text, disputed, even_if_sound=True)
    with suppress(yaml.YAMLError):
        sides = [Opened(draft.cut(), draft.value) for draft in (old, mine, other)]
        block = weave_record(sides[0], sides[1], sides[2], value, mine.style)
        head = merge_comments(*(side.block.head for side in sides))
        text = spell_out(str(replace(block, head=head)), other.anchors | mine.anchors)
        woven = Document(value.family, "", mine.encode(text))
        if woven.value:
            return rewrite(woven, value)
    return rewrite(ours, value)


class _Draft:
    """A file as text with plain line ends, and the way back to how it was saved."""

    def __init__(self, document: Document | None, family: type[Family]) -> None:
        self._family = family
        self.value = document.value if document else None
        content = document.content if document and self.value else b""
        self._encoding = json.detect_encoding(content)
        self.text = content.decode(self._encoding)
        self._newline = "\n"
        if "\r" in self.text and self.text.count("\n") in (0, self.text.count("\r\n")):
            self._newline = "\r\n" if "\n" in self.text else "\r"
            self.text = self.text.replace(self._newline, "\n")
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"  # which a block of text at the very end takes into its value
            self.value = read_record(family, "", self.text.encode())[0]
        self.style = Style.of(self.text)
        self.anchors = meanings(self.text)

    def cut(self) -> Block:
        return cut_file(self.text, slots(self._family))

    def saying(self, value: Family) -> str:
        old = fields(self.value) if self.value else {}
        block = refill_record(self.cut(), old, value, self.style)
        if not block.entries:  # a file with nothing in it would look like an accident
            block.entries.append(Entry("", f"{next(iter(sections(self._family)))}: []\n"))
        return str(block)

    def encode(self, text: str) -> bytes:
        return text.replace("\n", self._newline).encode(self._encoding)


def _reads_back(text: str, value: Family) -> bool:
    return read_record(type(value), "", text.encode())[0] == value


def _changed_part(text: str, value: Family, old: Family | None) -> tuple[str, Family]:
    """The text and the value without the items that are untouched, as are both their neighbours."""
    root = cut_file(text, slots(type(value)))
    changed = {}
    for position, entry in enumerate(root.entries):
        items = getattr(value, entry.key) if entry.key in sections(type(value)) else None
        if items and (block := inside(entry, items)):
            neighbours = set(pairwise(map(id, (None, *getattr(old, entry.key, ()), None))))
            same = [pair in neighbours for pair in pairwise(map(id, (None, *items, None)))]
            places = [place for place, both in enumerate(pairwise(same)) if not all(both)]
            changed[entry.key] = tuple(items[place] for place in places)
            part = replace(block, entries=[block.entries[place] for place in places])
            root.entries[position] = entry._replace(body=str(part))
    return str(root), value.model_copy(update=changed)
