"""Before a merge, an item that one side moved to another holder is moved there on every side."""

from collections.abc import Sequence
from typing import NamedTuple

from families.schema import Family, Item, sections
from families.structure import R, holders, inner_items
from families.threeway import clash


class Dispute(NamedTuple):
    """Where each side has an item that they moved apart. None where it was removed."""

    item: str
    ours: str | None
    theirs: str | None


def align(base: Family, ours: Family, theirs: Family) -> tuple[list[Family], list[Dispute]]:
    """The three sides with their moves in common. In a dispute, the item stays as we have it."""
    sides, disputes = [base, ours, theirs], []
    before, mine, other = map(holders, sides)
    for id, was in before.items():
        here, there = mine.get(id), other.get(id)
        if {here, there} <= {was, None}:
            continue
        if clash(was, here, there):
            disputes.append(Dispute(id, here, there))
        mover, target = (theirs, there) if here in (was, None) else (ours, here)
        has_target = [any(item.id == target for item in inner_items(side)) for side in sides]
        if there and (all(has_target) or not has_target[0]):
            sides = [side if side is mover else _moved(side, id, mover) for side in sides]
    return sides, disputes


def _moved(side: Family, id: str, mover: Family) -> Family:
    """`side` with an item where `mover` has it, in a holder that is added if it is new."""
    target = next(each for each in inner_items(mover) if _find(each, id))
    item = next(filter(None, (_find(each, id) for each in inner_items(side))), None)
    holder = _without(_find(side, target.id) or target, id)
    for former in filter(lambda each: _find(each, id), inner_items(side)):
        side = _with(side, _without(former, id), like=side)
    return _with(side, _with(holder, item, like=target) if item else holder, like=mover)


def _find(record: Family | Item, id: str) -> Item | None:
    return next((item for item in inner_items(record) if item.id == id), None)


def _without(holder: Item, id: str) -> Item:
    lists = {name: getattr(holder, name) for name in sections(type(holder))}
    kept = {name: tuple(i for i in items if i.id != id) for name, items in lists.items()}
    return holder.model_copy(update=kept)


def _with(record: R, item: Item, like: R) -> R:
    """`item` in place of its namesake, or else after those that it follows in `like`."""
    name = next(name for name in sections(type(like)) if item.id in _ids(getattr(like, name)))
    items, order = list(getattr(record, name)), _ids(getattr(like, name))
    if item.id in (ids := _ids(items)):
        items[ids.index(item.id)] = item
    else:
        earlier = set(order[: order.index(item.id)])
        items.insert(max((n for n, id in enumerate(ids, 1) if id in earlier), default=0), item)
    return record.model_copy(update={name: tuple(items)})


def _ids(items: Sequence[Item]) -> list[str]:
    return [item.id for item in items]
