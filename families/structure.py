"""How two versions of a value are lined up: records by field, lists by identity."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from families.schema import Item, Record, sections, slots

T = TypeVar("T")
R = TypeVar("R", bound=Record)
Key = tuple[str, int]
"""What an entry of a list goes by, and how many earlier entries go by the same."""


def fields(record: Record) -> dict[str, Any]:
    """Every field in its declared order, then the team's `x-` keys."""
    return {**vars(record), **(record.model_extra or {})}


def fields_or_blanks(kind: type[Record], record: Record | None) -> dict[str, Any]:
    """A record that is not there compares like one with nothing in it."""
    return fields(record) if record else {name: slot.default for name, slot in slots(kind).items()}


def build(kind: type[R], values: dict[str, Any]) -> R:
    """A record from values that have each been validated already."""
    return cast(R, kind.model_construct(**values))


def filled(record: Record) -> dict[str, Any]:
    """The fields that a file has to state: all but the optional ones left at their default."""
    declared = slots(type(record))
    return {
        name: value
        for name, value in fields(record).items()
        if name not in declared or declared[name].required or value != declared[name].default
    }


def inner_items(record: Record) -> list[Item]:
    """The items directly in a family or an item."""
    return [item for name in sections(type(record)) for item in getattr(record, name)]


def holders(family: Record) -> dict[str, str]:
    """For each item inside another, such as a criterion, the id of that other."""
    return {item.id: holder.id for holder in inner_items(family) for item in inner_items(holder)}


def identity(value: object) -> str:
    """An item goes by its id, another record by its required fields, and text by itself."""
    if isinstance(value, Item):
        return value.id
    if isinstance(value, Record):
        required = (slot.name for slot in slots(type(value)).values() if slot.required)
        return " → ".join(getattr(value, name) for name in required)
    return str(value)


def keyed(values: Iterable[T]) -> dict[Key, T]:
    """The entries of a list by key. Repeats stay apart, so that a faulty file loses nothing."""
    seen: dict[str, int] = {}
    entries = {}
    for value in values:
        name = identity(value)
        seen[name] = repeats = seen.get(name, -1) + 1
        entries[name, repeats] = value
    return entries


def counterparts(old: Sequence[object], new: Sequence[object]) -> list[int | None]:
    """For each entry of `new`, the position of its earlier version in `old`, if it has one."""
    positions = {key: position for position, key in enumerate(keyed(old))}
    found = [positions.pop(key, None) for key in keyed(new)]
    for position in positions.values():
        if position < len(new) and found[position] is None and _can_be_reworded(old[position]):
            found[position] = position
    return found


def in_words(value: object) -> str:
    """A field's value for a person to read. Nothing is the empty string."""
    if isinstance(value, Item):
        return value.label
    if isinstance(value, Record | dict):
        stated = filled(value) if isinstance(value, Record) else value
        return ", ".join(f"{name}: {in_words(each)}" for name, each in stated.items())
    if isinstance(value, tuple | list):
        separator = ", " if all(isinstance(each, str) for each in value) else "; "
        return separator.join(map(in_words, value))
    return "" if value is None else str(value)


def _can_be_reworded(value: object) -> bool:
    """A record that goes by prose is still the same record in the same place with new words."""
    if isinstance(value, Item) or not isinstance(value, Record):
        return False
    return all(slot.kind == "text" for slot in slots(type(value)).values() if slot.required)
