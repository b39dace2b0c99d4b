"""What a rule is, and what it can look at."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from datetime import date
from functools import cached_property
from typing import NamedTuple, TypeVar, cast

from families.entries import Places, links_in
from families.findings import Kind, Location
from families.roadmap import Deferral
from families.schema import Family, Item, Record, slots
from families.specification import Specification

_Record = TypeVar("_Record", bound=Record)


class Problem(NamedTuple):
    """What a rule found on a record, and where inside it.

    The message states the fault, then gives advice after a semicolon. A gap that was left on
    purpose carries the deferral's `reason`.
    """

    record: Record
    message: str
    at: Location = ()
    reason: str | None = None


MET = None
"""What a counting rule yields for each thing that passes."""
Problems = Iterator[Problem | None]


class Scope:
    """What rules look at. A value that is None was not supplied, and is not checked."""

    def __init__(
        self, spec: Specification, today: date | None, known_addresses: Set[str] | None
    ) -> None:
        self.spec = spec
        self.today = today
        self.known_addresses = known_addresses
        self.places: Places = {
            kind: places
            for document in spec.documents.values()
            for kind, places in document.places.items()
        }
        self._records = {kind: [p.record for p in found] for kind, found in self.places.items()}

    def every(self, kind: type[_Record]) -> Sequence[_Record]:
        """All the records of one class, in the order of their file."""
        return cast(Sequence[_Record], self._records.get(kind, ()))

    def ids(self, kind: type[Item]) -> set[str]:
        return {item.id for item in self.every(kind)}

    def items_of(self, kinds: Iterable[type[Record]]) -> list[Item]:
        """The items of several classes. Classes whose records have no id are passed over."""
        return [item for kind in kinds if issubclass(kind, Item) for item in self.every(kind)]

    def cited(self, kind: type[Record], field: str) -> set[str]:
        """The ids that one link field holds, over all the records of a class."""
        return set(links_in(self.every(kind), slots(kind)[field]))

    def is_unreadable(self, family: type[Family]) -> bool:
        return family.family in self.spec.documents and family not in self.places

    @cached_property
    def deferred(self) -> dict[str, str]:
        """The reason for each deferred item, by id."""
        return {item: later.reason for later in self.every(Deferral) for item in later.items}


class Rule(NamedTuple):
    name: str
    kind: Kind
    find: Callable[[Scope], Problems]
    needs: Sequence[type[Family]]
    counts: str | None
    blocks: bool

    def tally(self, met: int, total: int) -> str:
        """Such as "7 of 9 goals have a metric"."""
        words = re.sub(r"(\S+)/(\S+)", r"\1" if total == 1 else r"\2", self.counts or "")
        return f"{met:,} of {total:,} {words}"


def rule(
    kind: Kind,
    *,
    needs: Sequence[type[Family]] = (),
    counts: str | None = None,
    blocks: bool = False,
) -> Callable[[Callable[[Scope], Problems]], Rule]:
    """Make a function a rule. Its docstring gives the reason, then `Fails:` and an example.

    A rule is skipped unless the families it `needs` are readable. A rule that `counts` yields
    one problem or `MET` for each thing it looks at, and finishes the sentence "7 of 9 …",
    with a word that varies given as `singular/plural`. A gap that `blocks` may not be introduced
    by a run.
    """

    def declare(find: Callable[[Scope], Problems]) -> Rule:
        name = find.__name__.replace("_", "-")
        return Rule(name, kind, find, needs, counts, blocks or kind != "gap")

    return declare


def named(item: Item) -> str:
    return f'{item.noun} "{item.id}"'


def repeats(
    records: Iterable[_Record], key: Callable[[_Record], str]
) -> Iterator[tuple[_Record, _Record]]:
    """Each record whose key an earlier one has, with the first that had it. Blanks never repeat."""
    first: dict[str, _Record] = {}
    for record in records:
        if (value := key(record)) and first.setdefault(value, record) is not record:
            yield record, first[value]


def folded(name: str) -> str:
    """A name without the differences that a reader would overlook."""
    return " ".join(name.casefold().split())
