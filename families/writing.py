"""A family's new value as a file, in which whatever did not change keeps its bytes."""

import json
from contextlib import suppress
from dataclasses import replace

import yaml

from families.anchors import meanings, spell_out
from families.cutting import cut_file
from families.document import Document
from families.layout import Block, Entry
from families.moving import carry_moved
from families.reading import read_record
from families.schema import Family, sections, slots
from families.shelving import Shelf
from families.spelling import Style
from families.splicing import refill_record
from families.structure import fields
from families.threeway import merge_comments
from families.weaving import Opened, weave_record


class Unwritable(Exception):
    """A readable file whose layout cannot be edited in place. Its message is for a person."""

    def __init__(self, family: str) -> None:
        super().__init__(
            f"The {family} file cannot be edited without moving what you wrote. Look for quoted "
            "text that runs over several lines, and indent those lines further than their field; "
            "or for a key with `?` or `&` before it, and remove that. Then try again."
        )


def rewrite(document: Document | None, value: Family) -> bytes:
    """The file that says `value`. A missing or unreadable one is written from nothing."""
    if document and document.value == value:
        return document.content
    saved = _Saved(document)
    with suppress(yaml.YAMLError):  # from a cut through quoted text that looks like a field
        if saved.value and not saved.anchors:
            shelf = Shelf(saved.text, saved.value, value)
            if text := _spliced(shelf.text, shelf.old, shelf.new, saved.style):
                return saved.encode(shelf.restore(text))
        elif text := _spliced(saved.text, saved.value, value, saved.style):
            return saved.encode(text)
    raise Unwritable(value.family)


def rewrite_merged(
    base: Document | None, ours: Document | None, theirs: Document | None, value: Family
) -> bytes:
    """Our file made to say `value`, using their text for their changes and both sides' comments."""
    if not (ours and theirs):
        return rewrite(ours or theirs, value)
    old, mine, other = (_Saved(side) for side in (base, ours, theirs))
    disputed = {
        name: meant
        for name, meant in other.anchors.items()
        if mine.anchors.get(name, meant) != meant
    }
    other.text = spell_out(other.text, disputed, even_if_sound=True)
    with suppress(yaml.YAMLError):
        sides = [
            Opened(cut_file(side.text, slots(type(value))), side.value)
            for side in (old, mine, other)
        ]
        block = weave_record(sides[0], sides[1], sides[2], value, mine.style)
        head = merge_comments(*(side.block.head for side in sides))
        text = spell_out(_file(replace(block, head=head), value), other.anchors | mine.anchors)
        woven = Document(value.family, "", mine.encode(text))
        if woven.value:
            return rewrite(woven, value)
    raise Unwritable(value.family)


class _Saved:
    """A file as text with plain line ends, and the way back to how it was saved."""

    def __init__(self, document: Document | None) -> None:
        self.value = document.value if document else None
        content = document.content if document and self.value else b""
        self._encoding = json.detect_encoding(content)
        self.text = content.decode(self._encoding)
        self._newline = "\n"
        if "\r" in self.text and self.text.count("\n") in (0, self.text.count("\r\n")):
            self._newline = "\r\n" if "\n" in self.text else "\r"
            self.text = self.text.replace(self._newline, "\n")
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"
        self.style = Style.of(self.text)
        self.anchors = meanings(self.text)

    def encode(self, text: str) -> bytes:
        return text.replace("\n", self._newline).encode(self._encoding)


def _spliced(text: str, old: Family | None, new: Family, style: Style) -> str | None:
    """Text that says `old`, made to say `new`, provided that it reads back as exactly that."""
    # A second pass mends a block of text that took in the blank lines that now follow it.
    for _ in range(2):
        text = spell_out(_saying(text, old, new, style), meanings(text))
        old = read_record(type(new), "", text.encode())[0]
        if old == new:
            return text
        if old is None:
            break
    return None


def _saying(text: str, old: Family | None, new: Family, style: Style) -> str:
    before = cut_file(text, slots(type(new)))
    after = refill_record(before, fields(old) if old else {}, new, style)
    return _file(carry_moved(before, old, after, new, style) if old else after, new)


def _file(block: Block, value: Family) -> str:
    """A file with nothing in it would look like an accident, so it gets an empty list."""
    empty = Entry("", f"{next(iter(sections(type(value))))}: []\n")
    return str(block if block.entries else replace(block, entries=[empty]))
