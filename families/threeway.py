"""Three-way merges of plain things: one value, the order of a list, and comment lines."""

import heapq
from collections.abc import Collection, Sequence
from typing import TypeVar

from families.structure import Key, keyed

T = TypeVar("T")


def clash(base: object, ours: object, theirs: object) -> bool:
    return base != ours and base != theirs and ours != theirs


def pick(base: T, ours: T, theirs: T) -> T:
    """The side that changed; ours if both did."""
    return theirs if ours == base else ours


def merge_order(
    sides: Sequence[Collection[Key]], kept: Collection[Key], *, ordered: bool
) -> tuple[list[Key], bool]:
    """The order of the `kept` keys of base, ours and theirs, and whether the sides contradict.

    What a side added follows the entry that it followed there. Where both added at one place,
    the ids decide, so that it does not matter which side is ours.
    """
    shared = set(sides[0]).intersection(*sides[1:])
    base, ours, theirs = ([key for key in side if key in shared] for side in sides)
    order: list[Key] | None = pick(base, ours, theirs)
    if clash(base, ours, theirs):
        order = _both_moves(base, ours, theirs) if ordered else min(ours, theirs)
    our_runs, their_runs = (_runs(side, shared, kept) for side in sides[1:])
    merged: list[Key] = []
    for key in (None, *(order or ours)):
        merged += [key] if key else []
        if key in our_runs or key in their_runs:
            first, second = sorted([our_runs.get(key, []), their_runs.get(key, [])])
            merged += first + second if ordered else heapq.merge(first, second)
    return list(dict.fromkeys(merged)), order is None


def replacements(base: Collection[Key], side: Collection[Key]) -> dict[Key, Key]:
    """For each entry that a side took out, the one that it put in the same place, if any."""
    shared = set(base).intersection(side)
    gone, new = (_runs(each, shared, each) for each in (base, side))
    return {
        old: successor
        for place, run in gone.items()
        for old, successor in zip(run, new.get(place, ()), strict=False)
    }


def merge_comments(base: str, ours: str, theirs: str) -> str:
    """Lines as a set: each side's additions arrive and each side's removals hold."""
    if not clash(base, ours, theirs):
        return pick(base, ours, theirs)
    old, mine, other = sides = [keyed(text.splitlines(True)) for text in (base, ours, theirs)]
    kept = {key for key in mine | other if key not in old or (key in mine and key in other)}
    return "".join(line for line, _ in merge_order(sides, kept, ordered=True)[0])


def _runs(
    side: Collection[Key], shared: set[Key], kept: Collection[Key]
) -> dict[Key | None, list[Key]]:
    """The entries that only some sides have, by the shared entry that they follow."""
    runs: dict[Key | None, list[Key]] = {}
    previous = None
    for key in side:
        if key in shared:
            previous = key
        elif key in kept:
            runs.setdefault(previous, []).append(key)
    return runs


def _both_moves(base: list[Key], ours: list[Key], theirs: list[Key]) -> list[Key] | None:
    """The order in which two entries swap if either side swapped them, if there is one."""
    places = [{key: place for place, key in enumerate(side)} for side in (base, ours, theirs)]
    ranks = {
        sum(pick(*(place[other] < place[key] for place in places)) for other in base): key
        for key in base
    }
    return [ranks[rank] for rank in sorted(ranks)] if len(ranks) == len(base) else None
