"""What differs between two versions of a specification, and what that touches downstream."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import filterfalse
from typing import Any

from families.entries import Entry
from families.registry import FAMILIES
from families.schema import Record, slots
from families.specification import Specification
from families.structure import fields_or_blanks, in_words


@dataclass(frozen=True)
class FieldChange:
    """One field in words. For a list of ids, `added` and `removed` say the same more briefly."""

    name: str
    before: str
    after: str
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Change:
    """An item, or a family's header, whose id is the family's name and whose noun is `header`.

    `fields` is set for what changed; `because` for what is impacted or stranded.
    """

    family: str
    id: str
    noun: str
    label: str
    parent: str | None = None
    fields: tuple[FieldChange, ...] = ()
    because: tuple[str, ...] = ()


@dataclass(frozen=True)
class Difference:
    """`impacted` items are untouched, and downstream of the changed or removed ids in `because`.

    `stranded` items still cite the removed ids in `because`. The families in `unreadable` differ,
    but could not be compared.
    """

    added: tuple[Change, ...]
    changed: tuple[Change, ...]
    removed: tuple[Change, ...]
    impacted: tuple[Change, ...]
    stranded: tuple[Change, ...]
    unreadable: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.added or self.changed or self.removed or self.unreadable)


def compare(before: Specification, after: Specification) -> Difference:
    """Compare values, so a change of comments or layout is no change."""
    added: list[Change] = []
    changed: list[Change] = []
    removed: list[Change] = []
    unreadable = []
    for family in FAMILIES:
        old, new = documents = before.documents.get(family), after.documents.get(family)
        if old == new:
            continue
        if any(document and document.value is None for document in documents):
            unreadable.append(family)
            continue
        values = [document.value if document else None for document in documents]
        if header := tuple(_field_changes(FAMILIES[family], *values)):
            changed.append(Change(family, family, "header", f"The {family}", fields=header))
        was, now = ({(e.section, e.id): e for e in d.entries} if d else {} for d in documents)
        added += (_change(entry) for key, entry in now.items() if key not in was)
        removed += (_change(entry) for key, entry in was.items() if key not in now)
        changed += (
            _change(entry, fields=differences)
            for key, entry in now.items()
            if key in was and (differences := tuple(_item_changes(was[key], entry)))
        )
    gone = [change.id for change in removed if change.id not in after.entries]
    causes = [change.id for change in (*changed, *removed) if change.noun != "header"]
    touched = {change.id for change in (*added, *changed)}
    touched |= {change.parent for change in (*added, *changed, *removed) if change.parent}
    return Difference(
        tuple(added),
        tuple(changed),
        tuple(removed),
        _listed(after, _impact(after, causes, touched)),
        _listed(after, _stranded(after, gone)),
        tuple(unreadable),
    )


def _item_changes(was: Entry, now: Entry) -> Iterator[FieldChange]:
    if was.parent != now.parent:
        yield FieldChange("part of", was.parent or "", now.parent or "")
    if was.item != now.item:
        yield from _field_changes(type(now.item), was.item, now.item)


def _field_changes(record: type[Record], *versions: Record | None) -> Iterator[FieldChange]:
    """Items inside a record are changes of their own, so of them only the order counts here."""
    was, now = (fields_or_blanks(record, version) for version in versions)
    for name in now | was:
        old, new, slot = was.get(name, ""), now.get(name, ""), slots(record).get(name)
        if slot and slot.kind == "items":
            if slot.ordered:
                yield from _reordering(name, [item.id for item in old], [item.id for item in new])
        elif slot and slot.kind == "links":
            gained, lost = _without(new, old), _without(old, new)
            if gained or lost:
                yield FieldChange(name, in_words(old), in_words(new), gained, lost)
        elif old != new and in_words(old).strip() != in_words(new).strip():
            yield FieldChange(name, in_words(old), in_words(new))


def _reordering(name: str, old: list[str], new: list[str]) -> Iterator[FieldChange]:
    if _without(old, _without(old, new)) != _without(new, _without(new, old)):
        yield FieldChange(f"order of {name}", in_words(old), in_words(new))


def _without(ids: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    return tuple(filterfalse(set(others).__contains__, ids))


def _impact(spec: Specification, causes: list[str], touched: Set[str]) -> Mapping[str, list[str]]:
    """Follow links downstream from the causes, a step at a time, as far as any touched item.

    Each item that is reached names its nearest causes.
    """
    reasons: dict[str, list[str]] = {}
    front = {cause: [cause] for cause in causes}
    while front:
        reached: dict[str, list[str]] = {}
        for name, origins in front.items():
            for entry in spec.citing(name):
                if entry.id not in touched and entry.id not in reasons:
                    reached.setdefault(entry.id, []).extend(origins)
        front = {name: list(dict.fromkeys(origins)) for name, origins in reached.items()}
        reasons |= front
    return reasons


def _stranded(spec: Specification, gone: list[str]) -> Mapping[str, list[str]]:
    reasons: dict[str, list[str]] = {}
    for name in gone:
        for entry in spec.citing(name):
            reasons.setdefault(entry.id, []).append(name)
    return reasons


def _listed(spec: Specification, reasons: Mapping[str, list[str]]) -> tuple[Change, ...]:
    entries = spec.entries.values() if reasons else ()
    return tuple(_change(e, because=tuple(reasons[e.id])) for e in entries if e.id in reasons)


def _change(entry: Entry, **details: Any) -> Change:
    return Change(entry.family, entry.id, entry.noun, entry.label, entry.parent, **details)
