"""A model's answer, which is edits, applied to the specification."""

import re
from bisect import insort
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from families.answers import Edits, UnusableEdits, read_answer
from families.generation import edits_schema
from families.schema import Family, Item, Ref, Slot, sections, slots
from families.specification import Changes, Specification
from families.structure import R, build, counterparts, fields
from families.writing import rewrite

__all__ = ["UnusableEdits", "apply_edits", "edits_schema"]


def apply_edits(
    spec: Specification,
    families: Sequence[str],
    answer: Mapping[str, Any],
    today: date,
    *,
    quotes: bool = False,
) -> Changes:
    """The files whose value the answer changes. Raises `UnusableEdits` if it cannot be applied."""
    changes = {}
    for family, edits in read_answer(spec, families, answer, quotes=quotes).items():
        document = spec.documents.get(family)
        old = document.value if document else None
        new = _Editor(spec, edits, today).family(old)
        if new is not old:
            changes[spec.path_of(family)] = rewrite(document, new)
    return changes


class _Editor:
    """Applies the part of an answer that concerns one family."""

    def __init__(self, spec: Specification, edits: Edits, today: date) -> None:
        self._spec = spec
        self._edits = edits
        self._today = today
        self._spellings: dict[Ref, dict[str, str]] = {}

    def family(self, old: Family | None) -> Family:
        written = self._edits.value
        values = fields(written if old is None else old)
        for name, slot in slots(type(written)).items():
            if name in sections(type(written)):
                values[name] = self._section(slot, getattr(old, name, ()), getattr(written, name))
            elif name in written.model_fields_set:
                values[name] = self._field(slot, getattr(old, name, None), getattr(written, name))
        return self._stamped(type(written), old, values)

    def _section(
        self, slot: Slot, old: Sequence[Item], written: Sequence[Item]
    ) -> tuple[Item, ...]:
        """An item that is both removed and written is written, which also mends a repeated id."""
        pending = {item.id: item for item in written}
        items = [
            self._record(item, pending.pop(item.id)) if item.id in pending else item
            for item in map(self._pruned, old)
            if item.id in pending or item.id not in self._edits.remove
        ]
        added = [self._record(None, item) for item in pending.values()]
        if slot.ordered:
            order = self._edits.order[slot.name]
            return tuple(sorted(items + added, key=lambda item: order.index(item.id)))
        for item in added:
            insort(items, item, key=_natural_order)
        return tuple(items)

    def _pruned(self, item: Item) -> Item:
        """An item without those inside it that the answer removes."""
        for name in sections(type(item)) if self._edits.remove else ():
            kept = tuple(each for each in getattr(item, name) if each.id not in self._edits.remove)
            if kept != getattr(item, name):
                item = self._stamped(type(item), item, fields(item) | {name: kept})
        return item

    def _record(self, old: R | None, written: R) -> R:
        """`old` with the fields that the model wrote. It never saw the others, so they stay."""
        values = fields(written if old is None else old)
        for name, slot in slots(type(written)).items():
            if name in written.model_fields_set:
                values[name] = self._field(slot, getattr(old, name, None), getattr(written, name))
        return self._stamped(type(written), old, values)

    def _field(self, slot: Slot, old: Any, new: Any) -> Any:
        if isinstance(new, tuple):
            return self._list(slot, old or (), new)
        if isinstance(old, str) and old.strip() == new:
            return old
        return self._link(slot.ref, new) if slot.ref else new

    def _list(self, slot: Slot, old: Sequence[Any], new: Sequence[Any]) -> tuple[Any, ...]:
        if not slot.record:
            new = list(dict.fromkeys(self._field(slot, None, text) for text in new if text))
        origins = counterparts(old, new)
        if slot.record:
            earlier = (
                self._moved(written) if origin is None else old[origin]
                for written, origin in zip(new, origins, strict=True)
            )
            new = list(map(self._record, earlier, new))
        entries = list(new)
        if not slot.ordered:  # a shuffle is no change: the entries that stay keep their order
            staying = {origin: place for place, origin in enumerate(origins) if origin is not None}
            for place, origin in zip(staying.values(), sorted(staying), strict=True):
                entries[place] = new[staying[origin]]
        return tuple(entries)

    def _moved(self, written: R) -> R | None:
        """An item as it was in another holder, so that its aliases and `x-` keys come with it."""
        entry = self._spec.entries.get(written.id) if isinstance(written, Item) else None
        return entry.item if entry and isinstance(entry.item, type(written)) else None

    def _link(self, ref: Ref, name: str) -> str:
        """Some models change the capitals of an id that they pick from a list."""
        if ref not in self._spellings:
            ids = [*(entry.id for entry in self._spec.targets(ref)), *sorted(self._edits.written)]
            self._spellings[ref] = {each.lower(): each for each in ids} | {
                each: each for each in ids
            }
        spellings = self._spellings[ref]
        return spellings.get(name) or spellings.get(name.lower(), name)

    def _stamped(self, record: type[R], old: R | None, values: dict[str, Any]) -> R:
        if old and fields(old) == values:
            return old
        for name, slot in slots(record).items():
            if slot.stamp and (old is None or slot.stamp.renew):
                values[name] = self._today + timedelta(slot.stamp.days)
        return build(record, values)


def _natural_order(item: Item) -> str:
    """`FR-9` comes before `FR-10`."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), item.id.lower())
