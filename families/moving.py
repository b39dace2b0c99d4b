"""An item that moves to another holder, such as a criterion, takes its text and comments along."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from families.layout import Block, Entry
from families.schema import Family, Item, Record
from families.spelling import Style
from families.splicing import inside, revise
from families.structure import fields, holders
from families.weaving import Version


def carry_moved(before: Block, old: Family, after: Block, new: Family, style: Style) -> Block:
    """`after`, with the entries from `before` in place of those written afresh for moved items."""
    was = holders(old)
    moved = {id for id, holder in holders(new).items() if was.get(id, holder) != holder}
    return _put(after, new, dict(_take(before, old, moved)), style) if moved else after


def _take(block: Block, whole: object, ids: Set[str]) -> Iterator[tuple[str, Version]]:
    for entry, value in _versions(block, whole):
        if isinstance(value, Item) and value.id in ids:
            own = re.sub(r"(?s).*^\s*\n", "", entry.above, flags=re.MULTILINE)  # not a heading
            yield value.id, Version(Entry(own, entry.body), value)
        elif inner := inside(entry, value):
            yield from _take(inner, value, ids)


def _put(block: Block, whole: object, moved: Mapping[str, Version], style: Style) -> Block:
    entries = []
    for entry, value in _versions(block, whole):
        if isinstance(value, Item) and (former := moved.get(value.id)):
            above, body = revise(former.entry.moved_to(entry.indent), former.value, value, style)
            entries.append(Entry(entry.above + above, body))
        elif any(id in entry.body for id in moved) and (inner := inside(entry, value)):
            entries.append(Entry(entry.above, str(_put(inner, value, moved, style))))
        else:
            entries.append(entry)
    return replace(block, entries=entries)


def _versions(block: Block, whole: object) -> list[Version]:
    if isinstance(whole, tuple):
        return list(map(Version, block.entries, whole))
    values = fields(whole) if isinstance(whole, Record) else {}
    return [Version(entry, values.get(entry.key)) for entry in block.entries]
