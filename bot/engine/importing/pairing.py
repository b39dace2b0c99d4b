"""Telling which item of an earlier import is which now, though the source may have renumbered."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise, product
from typing import TypeVar

from families.requirements import Criterion, Requirement

T = TypeVar("T", bound=Requirement | Criterion)

_ALIKE = 0.7
_MOST_COMPARISONS = 100_000


def pair(old: Sequence[T], new: Sequence[T]) -> list[T | None]:
    """For each new item, its earlier self. Words are better evidence than a number."""
    if not old:
        return [None] * len(new)
    unpaired = dict(enumerate(old))
    earlier: dict[int, T] = {}
    titles = Counter(map(_title, new))

    def waiting() -> dict[int, T]:
        return {place: item for place, item in enumerate(new) if place not in earlier}

    def by(key: Callable[[T], Hashable]) -> None:
        places: dict[Hashable, list[int]] = {}
        for place, item in unpaired.items():
            places.setdefault(key(item), []).append(place)
        for place, item in waiting().items():
            if key(item) and places.get(key(item)):
                earlier[place] = unpaired.pop(places[key(item)].pop(0))

    by(lambda item: (item.statement, _title(item), item.aliases[:1]))
    by(lambda item: (item.statement, _title(item)))
    by(lambda item: _title(item) if titles[_title(item)] == 1 else "")
    by(lambda item: item.statement)
    for was, now in _most_alike(unpaired, waiting()):
        if was in unpaired and now not in earlier:
            earlier[now] = unpaired.pop(was)
    by(lambda item: item.aliases[:1])
    return [earlier.get(place) for place in range(len(new))]


def follow_moves(
    held: Sequence[Sequence[Criterion]], found: Sequence[Requirement]
) -> list[list[Criterion]]:
    """Each requirement's earlier criteria, with those handed over that another now states."""
    had, has = map(_statements, held), (_statements(each.criteria) for each in found)
    strays = {
        old.statement: old
        for before, stated in zip(held, has, strict=True)
        for old in before
        if old.aliases and old.statement not in stated
    }
    arriving = [
        [
            strays.pop(new.statement)
            for new in requirement.criteria
            if new.statement in strays and new.statement not in stated
        ]
        for stated, requirement in zip(had, found, strict=True)
    ]
    moved = {old.id for each in arriving for old in each}
    return [
        [*(old for old in before if old.id not in moved), *arrived]
        for before, arrived in zip(held, arriving, strict=True)
    ]


def _statements(criteria: Sequence[Criterion]) -> set[str]:
    return {criterion.statement for criterion in criteria}


def _title(item: Requirement | Criterion) -> str:
    return item.title if isinstance(item, Requirement) else ""


def _most_alike(old: dict[int, T], new: dict[int, T]) -> list[tuple[int, int]]:
    """The places of statements that share most pairs of letters, which suits any language."""
    if not 0 < len(old) * len(new) <= _MOST_COMPARISONS:
        return []
    before, after = (
        {place: set(pairwise(f" {item.statement.casefold()} ")) for place, item in side.items()}
        for side in (old, new)
    )
    likeness = {
        (was, now): len(before[was] & after[now]) / len(before[was] | after[now])
        + 0.1 * (old[was].aliases[:1] == new[now].aliases[:1])
        for was, now in product(old, new)
    }
    alike = [places for places, share in likeness.items() if share >= _ALIKE]
    return sorted(alike, key=lambda places: -likeness[places])
