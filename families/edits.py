"""A model's answer, which is edits, applied to the specification."""

import re
from bisect import insort
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from families.answers import Edits, UnusableEdits, read_answer
from families.generation import edits_schema
from families.schema import Family, Item, Slot, sections, slots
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
        if isinstance(new, str):
            return self._text(slot, old or "", new)
        if not isinstance(new, tuple):
            return new
        old = old or ()
        if not slot.record:
            texts = (self._text(slot, "", text) for text in new)
            new = tuple(dict.fromkeys(text for text in texts if text))
        origins = counterparts(old, new)
        entries = [
            (
                origin,
                self._record(None if origin is None else old[origin], each)
                if slot.record
                else each,
            )
            for origin, each in zip(origins, new, strict=True)
        ]
        if not slot.ordered:  # a shuffle is no change, and what is new goes last
            entries.sort(key=lambda entry: len(old) if entry[0] is None else entry[0])
        return tuple(each for _, each in entries)

    def _text(self, slot: Slot, old: str, new: str) -> str:
        new = new.strip()
        if slot.ref and new not in self._spec.entries and new not in self._edits.written:
            # Some models change the capitals of an id that they pick from a list.
            new = self._ids_by_lower_case.get(new.lower(), new)
        return old if old.strip() == new else new

    @cached_property
    def _ids_by_lower_case(self) -> Mapping[str, str]:
        return {name.lower(): name for name in self._spec.entries}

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
