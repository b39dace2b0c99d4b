"""The one walk over a family: every record in it, where it is, and what it links to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeGuard

from families.findings import Location
from families.schema import Family, Item, Record, slots


class Place(NamedTuple):
    """A record, where it is in its file, and the record that holds it."""

    record: Record
    path: Location
    holder: Record | None

    @property
    def item_id(self) -> str | None:
        """The id of the item that the record is, or is part of."""
        if _is_item(self.record):
            return self.record.id
        return self.holder.id if _is_item(self.holder) else None


class Entry(NamedTuple):
    """An item of the specification. `parent` is the id of the item it is part of, if any."""

    id: str
    family: str
    section: str
    path: Location
    item: Item
    parent: str | None

    @property
    def noun(self) -> str:
        return self.item.noun

    @property
    def label(self) -> str:
        return self.item.label

    @property
    def links(self) -> tuple[str, ...]:
        """The ids it cites, each once. Items inside it have links of their own."""
        return tuple(dict.fromkeys(_links(self.item)))


def places_in(family: Family) -> dict[type[Record], list[Place]]:
    """Every record of a family, by class. Each list is in the order of the file."""
    places: dict[type[Record], list[Place]] = {}

    def visit(kind: type[Record], found: list[Place]) -> None:
        places.setdefault(kind, []).extend(found)
        for name, slot in slots(kind).items():
            if slot.record:
                inside = [
                    Place(child, (*path, name, index), record)
                    for record, path, _ in found
                    for index, child in enumerate(getattr(record, name))
                ]
                visit(slot.record, inside)

    visit(type(family), [Place(family, (), None)])
    return places


def entries_in(family: str, places: Iterable[Place]) -> list[Entry]:
    """The items among some places."""
    return [
        Entry(item.id, family, str(path[-2]), path, item, holder.id if _is_item(holder) else None)
        for item, path, holder in places
        if _is_item(item)
    ]


def _is_item(record: Record | None) -> TypeGuard[Item]:
    # isinstance() on a pydantic class goes through a metaclass, at ten times the cost.
    return Item in type(record).__mro__


def ids_in(record: Record, field: str) -> tuple[str, ...]:
    """The ids in a link field, whether it holds one or a list."""
    value: str | tuple[str, ...] = getattr(record, field)
    if isinstance(value, str):
        return (value,) if value else ()
    return value


def _links(record: Record) -> Iterator[str]:
    for slot in slots(type(record)).values():
        if slot.ref:
            yield from ids_in(record, slot.name)
        elif slot.kind == "records":
            for part in getattr(record, slot.name):
                yield from _links(part)
