"""The text of a merge: each entry as its author wrote it, with the comments of both sides."""

from dataclasses import replace
from typing import Any, NamedTuple

from families.layout import Block, Entry, comments, shift
from families.schema import Record
from families.spelling import Style
from families.splicing import (
    add_field,
    inside,
    keeping,
    overwrite,
    refill_record,
    revise,
    with_comments,
)
from families.structure import Key, fields, filled, keyed
from families.threeway import merge_comments


class Version(NamedTuple):
    """One side's text for something, and what that text says."""

    entry: Entry
    value: Any


class Opened(NamedTuple):
    """One side's entries for a record or a list, and what they say."""

    block: Block
    value: Any


_NOTHING = Version(Entry("", ""), None)


def weave_record(base: Opened, ours: Opened, theirs: Opened, new: Record, style: Style) -> Block:
    """Our fields, each woven with theirs, and then the fields that only they have."""
    indent = ours.block.indent
    old, mine, other = (_fields(side, indent) for side in (base, ours, theirs))
    values, stated = fields(new), filled(new)
    said = fields(ours.value) if ours.value else {}
    entries = []
    for name, version in mine.items():
        if name in other:
            said[name] = values.get(name)
            entry = _weave(old.get(name, _NOTHING), version, other[name], said[name], style)
            if name in stated or said[name] == version.value or "#" in "".join(entry):
                entries.append(entry)
        elif name in stated or version != old.get(name):
            entries.append(version.entry)
    for name, version in other.items():
        if name not in mine and (name in stated or version != old.get(name)):
            said[name] = version.value
            add_field(entries, version.entry, new)
    block = replace(ours.block, entries=entries, tail=_tail(base.block, ours.block, theirs.block))
    return refill_record(block, said, new, style)


def _weave(base: Version, ours: Version, theirs: Version, new: Any, style: Style) -> Entry:
    above = merge_comments(base.entry.above, ours.entry.above, theirs.entry.above)
    if theirs.entry.body in (base.entry.body, ours.entry.body):
        return revise(Entry(above, ours.entry.body), ours.value, new, style)
    if ours.entry.body == base.entry.body:
        return revise(Entry(above, theirs.entry.body), theirs.value, new, style)
    old, mine, other = (inside(*side) for side in (base, ours, theirs))
    if mine and other:
        sides = (
            Opened(old, base.value) if old else Opened(Block("", [], "", mine.indent), ()),
            Opened(mine, ours.value),
            Opened(other, theirs.value),
        )
        weave = weave_record if isinstance(new, Record) else _weave_list
        block = weave(*sides, new, style)
        old_head = old.head if old else base.entry.body
        head, added = _exchange_comments(old_head, mine.head, other.head)
        entry = with_comments(Entry(above, str(replace(block, head=head))), added)
        return entry if new else overwrite(entry, new, style)
    if ours.value != new == theirs.value:
        ours, theirs = theirs, ours
    body, added = _exchange_comments(base.entry.body, ours.entry.body, theirs.entry.body)
    return with_comments(revise(Entry(above, body), ours.value, new, style), added)


def _weave_list(base: Opened, ours: Opened, theirs: Opened, new: Any, style: Style) -> Block:
    wanted = keyed(new)
    blocks, (old, mine, other) = zip(
        *(_entries(side, wanted, ours.block.indent) for side in (base, ours, theirs)), strict=True
    )
    entries = []
    for key, value in wanted.items():
        if key in mine and key in other:
            entries.append(_weave(old.get(key, _NOTHING), mine[key], other[key], value, style))
        else:
            only = mine.get(key) or other[key]
            entries.append(revise(only.entry, only.value, value, style))
    return replace(ours.block, entries=entries, tail=_tail(*blocks))


def _exchange_comments(base: str, ours: str, theirs: str) -> tuple[str, list[str]]:
    """Our lines without the comments that they removed, and the comments that they added."""
    old, mine, other = (
        {note[0].strip(): note for note in comments(text)} for text in (base, ours, theirs)
    )
    for text, note in reversed(mine.items()):
        if text in old and text not in other:
            own_line = ours[note.start() - 1] == "\n"
            ours = ours[: note.start() - own_line] + ours[note.end() :]
    return ours, [note[0] for text, note in other.items() if text not in old and text not in mine]


def _tail(base: Block, ours: Block, theirs: Block) -> str:
    old, other = (shift(side.tail, ours.indent - side.indent) for side in (base, theirs))
    return merge_comments(old, ours.tail, other)


def _fields(side: Opened, indent: int) -> dict[str, Version]:
    values = fields(side.value) if side.value else {}
    return {
        entry.key: Version(entry.moved_to(indent), values.get(entry.key))
        for entry in side.block.entries
    }


def _entries(side: Opened, wanted: dict[Key, Any], indent: int) -> tuple[Block, dict[Key, Version]]:
    """A side's block and versions, once the entries that the merge drops are gone."""
    keys = list(keyed(side.value))
    kept, tail = keeping(side.block, {place for place, key in enumerate(keys) if key in wanted})
    versions = {
        keys[place]: Version(entry.moved_to(indent), side.value[place])
        for place, entry in kept.items()
    }
    return replace(side.block, tail=tail), versions
