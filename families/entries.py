"""The one walk over a family: every record in it, where it is, and what it links to."""

from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, cast

from families.findings import Location
from families.schema import Family, Item, Record, Slot, slots


class Place(NamedTuple):
    """A record, where it is in its file, and the id of the item that holds it."""

    record: Record
    path: Location
    holder: str | None


Places = dict[type[Record], list[Place]]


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


def places_in(family: Family) -> Places:
    """Every record of a family, by class. Each list is in the order of the file."""
    places: Places = {}

    def visit(kind: type[Record], found: list[Place]) -> None:
        places[kind] = found
        for name, slot in slots(kind).items():
            if slot.record:
                inside = [
                    Place(child, (*path, name, index), vars(record).get("id", holder))
                    for record, path, holder in found
                    for index, child in enumerate(getattr(record, name))
                ]
                visit(slot.record, inside)

    visit(type(family), [Place(family, (), None)])
    return places


def entries_in(family: str, places: Places) -> list[Entry]:
    return [
        Entry(item.id, family, str(path[-2]), path, item, holder)
        for kind, found in places.items()
        if issubclass(kind, Item)
        for item, path, holder in cast(list[tuple[Item, Location, str | None]], found)
    ]


def ids_in(record: Record, field: str) -> tuple[str, ...]:
    """The ids in a link field, whether it holds one or a list."""
    value: str | tuple[str, ...] = getattr(record, field)
    if isinstance(value, str):
        return (value,) if value else ()
    return value


def links_in(records: Iterable[Record], slot: Slot) -> Iterator[str]:
    """The ids in one link field of many records. Quicker than asking each in turn."""
    values = filter(None, map(attrgetter(slot.name), records))
    return chain.from_iterable(values) if slot.kind == "links" else values


def _links(record: Record) -> Iterator[str]:
    for slot in slots(type(record)).values():
        if slot.ref:
            yield from ids_in(record, slot.name)
        elif slot.kind == "records":
            for part in getattr(record, slot.name):
                yield from _links(part)
