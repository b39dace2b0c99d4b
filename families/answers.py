"""Checks that a model's answer can be applied, and sorts it by family."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from pydantic import ValidationError

from families.entries import entries_in, places_in
from families.findings import Finding, Location, path_text
from families.generation import writable
from families.reading import schema_findings
from families.registry import FAMILIES
from families.schema import Family, Item, Record, Slot, sections, slots
from families.specification import Specification
from families.suggestions import Suggester

MOST_FINDINGS = 20


class UnusableEdits(Exception):
    """An answer that cannot be applied. Paths in the findings point into the answer."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        self.findings = tuple(findings[:MOST_FINDINGS])
        super().__init__("\n".join(map(str, self.findings)))


@dataclass(frozen=True)
class Edits:
    """What an answer says about one family. `value` holds only the items that it wrote."""

    value: Family
    written: Set[str]
    remove: Set[str]
    order: Mapping[str, Sequence[str]]
    """For each ordered section, all its ids in their new order."""


def read_answer(
    spec: Specification, families: Sequence[str], answer: Mapping[str, Any], *, quotes: bool
) -> dict[str, Edits]:
    """The edits for each family that the answer touches."""
    reader = _Reader(spec, families, answer, quotes=quotes)
    edits = {family: found for family in families if (found := reader.edits(family))}
    if reader.findings:
        raise UnusableEdits(reader.findings)
    return edits


class _Reader:
    def __init__(
        self, spec: Specification, families: Sequence[str], answer: Any, *, quotes: bool
    ) -> None:
        self._spec = spec
        self._file = spec.path_of(families[0])
        self._quotes = quotes
        self.findings: list[Finding] = []
        if not isinstance(answer, Mapping):
            self._fault("wrong-value", (), "the answer must be one JSON object")
            answer = {}
        self._answer: Mapping[str, Any] = answer
        known = ["remove", *(name for family in families for name in slots(FAMILIES[family]))]
        for name in answer:
            if name not in known:
                self._fault("unknown-field", (name,), f'unknown field "{name}"{_hint(name, known)}')
        self._remove = self._removals(families)

    def edits(self, family: str) -> Edits | None:
        record, document = FAMILIES[family], self._spec.documents.get(family)
        old = document.value if document else None
        data = self._written(record, {name: self._answer.get(name) for name in slots(record)})
        data = {name: each for name, each in data.items() if each not in (None, [])}
        if not (any(data.values()) or (old and (data or self._remove))):
            return None
        if document and not old:
            self.findings += document.findings
            return None
        ordered = [name for name in sections(record) if slots(record)[name].ordered]
        follows = {name: _take_placements(data.get(name)) for name in ordered}
        required = (slot.name for slot in slots(record).values() if slot.required)
        data = {name: getattr(old, name) for name in required if old} | data
        try:
            value = record.model_validate(data)
        except ValidationError as error:
            path = self._spec.path_of(family)
            self.findings += islice(
                schema_findings(record, data, error, path, lambda _: 1), MOST_FINDINGS
            )
            return None
        order = {
            name: self._arrange(name, getattr(old, name, ()), getattr(value, name), follows[name])
            for name in ordered
        }
        return Edits(value, self._ids(value), self._remove, order)

    def _arrange(
        self, section: str, old: Sequence[Item], written: Sequence[Item], follows: Sequence[Any]
    ) -> list[str]:
        """Put each written item behind the one that it names. The others keep their order."""
        placed = {
            item.id: str(after)
            for item, after in zip(written, follows, strict=True)
            if after is not None
        }
        followed = {name: after for after, name in pairwise(["", *(item.id for item in old)])}
        followers: dict[str, list[str]] = {}
        # Of two that name the same item, the one that is new there comes first.
        for name in sorted(placed, key=lambda name: placed[name] == followed.get(name)):
            followers.setdefault(placed[name], []).append(name)
        waiting = ["", *(item.id for item in (*old, *written) if item.id not in placed)]
        order = []
        while waiting:
            order.append(waiting.pop(0))
            waiting[:0] = followers.pop(order[-1], [])
        for place, item in enumerate(written):
            if item.id not in order:
                message = (
                    f'"{placed[item.id]}" has no place among the {section}; name the {item.noun}'
                    " that this one follows, or nothing for the first"
                )
                self._fault("wrong-value", (section, place, "after"), message, item.id)
        return order

    def _written(self, record: type[Record], data: Mapping[str, Any]) -> dict[str, Any]:
        """Some fields without those that are not the model's to write, nor those left as null."""
        declared, allowed = slots(record), writable(record, quotes=self._quotes)
        written = {}
        for name, each in data.items():
            if slot := allowed.get(name):
                if each is not None or slot.kind == "number":
                    written[name] = self._as_typed(slot, each)
            elif name not in declared and not name.startswith("x-"):
                written[name] = each
        return written

    def _as_typed(self, slot: Slot, value: object) -> object:
        """A value as a file would hold it, so that it is validated as that file will be."""
        if isinstance(value, list):
            return [self._as_typed(slot, each) for each in value]
        if isinstance(value, Mapping) and slot.record:
            return self._written(slot.record, value)
        if isinstance(value, str | int | float):
            return str(value).strip().encode(errors="replace").decode()
        return value

    def _removals(self, families: Sequence[str]) -> Set[str]:
        remove = self._answer.get("remove") or []
        if not isinstance(remove, list) or not all(isinstance(each, str) for each in remove):
            self._fault("wrong-value", ("remove",), "expected a list of ids")
            return set()
        documents = (self._spec.documents.get(family) for family in families if remove)
        ids = {entry.id for document in documents if document for entry in document.entries}
        unknown = ((place, name) for place, name in enumerate(remove) if name not in ids)
        for place, name in islice(unknown, MOST_FINDINGS):
            message = f'nothing in {" or ".join(families)} has the id "{name}"{_hint(name, ids)}'
            self._fault("unknown-id", ("remove", place), message)
        return set(remove)

    def _ids(self, value: Family) -> Set[str]:
        ids = set()
        for entry in entries_in(value.family, places_in(value)):
            if entry.id in ids:
                message = f'"{entry.id}" is written twice; give each item an id of its own'
                self._fault("duplicate-id", (*entry.path, "id"), message, entry.id)
            ids.add(entry.id)
        return ids

    def _fault(self, rule: str, location: Location, message: str, item: str | None = None) -> None:
        self.findings.append(
            Finding(rule, "invalid", self._file, 1, item, path_text(location), message)
        )


def _take_placements(items: Any) -> list[Any]:
    """Take out each item's `after`, which is an instruction and is not stored."""
    listed = items if isinstance(items, list) else []
    return [item.pop("after", None) for item in listed if isinstance(item, dict)]


def _hint(typed: str, names: Iterable[str]) -> str:
    meant = Suggester(names).nearest(typed)
    return f'; did you mean "{meant}"?' if meant else "; leave it out"
