"""Which page shows each item, and what cites it, so that pages can link in both directions."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sized
from typing import NamedTuple

from bot.markup import code, inline
from bot.pages.text import shorten, slug
from families.domain import Relationship
from families.entries import ids_in
from families.schema import Item, Record, sections, slots
from families.specification import Specification

INDEX = "README.md"
COHERENCE = "coherence.md"
PAGES = "pages"
# GitHub stops rendering Markdown at about half a megabyte, and diagrams need room as well.
PAGE_BYTES = 200_000
MOST_LINKS = 100
"""How many links one list shows before the rest are counted."""

_LINE_BYTES = 120  # about what a link takes, or the markup around an item


class Sheet(NamedTuple):
    """The items on one page of a family, by section."""

    path: str
    items: dict[str, list[Item]]


class Citation(NamedTuple):
    by: Item
    field: str


def family_path(family: str, number: int = 1) -> str:
    return f"{PAGES}/{family}.md" if number == 1 else f"{PAGES}/{family}-{number}.md"


def decision_path(decision: Item) -> str:
    return f"{PAGES}/decisions/{slug(decision.id)}.md"


class Atlas:
    """Paths are relative to the specifications folder."""

    def __init__(self, spec: Specification) -> None:
        self.spec = spec
        self.sheets: dict[str, list[Sheet]] = {}
        self.citations: defaultdict[str, list[Citation]] = defaultdict(list)
        self._places: dict[str, tuple[Item, str]] = {}
        self._link_texts: dict[str, str] = {}
        self._routes: dict[tuple[str, str], str] = {}
        surveyed = {
            family: [(name, item, self._survey(item, item)) for name, item in _items_in(file.value)]
            for family, file in spec.documents.items()
        }
        for family, listed in surveyed.items():
            self._lay_out(family, listed)

    def ids_of(self, noun: str) -> Iterator[str]:
        return (item.id for item, _ in self._places.values() if item.noun == noun)

    def successors(self, decision: Item) -> list[str]:
        cited = self.citations.get(decision.id, ())
        return [by.id for by, field in cited if field == "supersedes"]

    def label(self, item_id: str) -> str:
        return self.name(self._places[item_id][0]) if item_id in self._places else item_id

    def name(self, item: Item) -> str:
        if not isinstance(item, Relationship):
            return item.label
        ends = [self._places.get(end, (item, ""))[0] for end in (item.source, item.target)]
        return f"{ends[0].label} {item.name or item.kind or 'references'} {ends[1].label}"

    def link(self, item_id: str, here: str) -> str:
        """A link from the page `here` to an item, or the bare id if nothing has it."""
        if item_id not in self._places:
            return code(item_id)
        item, path = self._places[item_id]
        if item_id not in self._link_texts:
            self._link_texts[item_id] = inline(shorten(self.name(item)).removesuffix("."))
        anchor = "" if item.noun == "decision" else f"#{slug(item_id)}"
        address = anchor if anchor and path == here else self.route(here, path) + anchor
        return f"[{self._link_texts[item_id]}]({address})"

    def route(self, here: str, path: str) -> str:
        """The relative address of one file from another."""
        key = (here, path)
        if key not in self._routes:
            self._routes[key] = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{here}"))
        return self._routes[key]

    def _survey(self, record: Record, top: Item) -> int:
        """Note what a record cites, and return about how many bytes it takes to show.

        A link in a step or a rating counts as its journey's or its competitor's.
        """
        size = _LINE_BYTES
        for slot in slots(type(record)).values():
            if not (value := getattr(record, slot.name)):
                continue
            if slot.record:
                size += sum(self._survey(nested, top) for nested in value)
            elif slot.ref:
                targets = ids_in(record, slot.name)
                size += _links_size(targets)
                for target in targets:
                    self.citations[target].append(Citation(top, slot.name))
            else:
                size += len(str(value).encode())
        return size

    def _lay_out(self, family: str, listed: list[tuple[str, Item, int]]) -> None:
        sheets = self.sheets[family] = [Sheet(family_path(family), {})]
        used = 0
        for name, item, own_size in listed:
            parts = [item, *(part for _, part in _items_in(item))]
            size = own_size + sum(_links_size(self.citations.get(part.id, ())) for part in parts)
            if used and used + size > PAGE_BYTES:
                sheets.append(Sheet(family_path(family, len(sheets) + 1), {}))
                used = 0
            used += size
            sheets[-1].items.setdefault(name, []).append(item)
            path = decision_path(item) if item.noun == "decision" else sheets[-1].path
            for part in parts:
                self._places.setdefault(part.id, (part, path))


def _items_in(record: Record | None) -> list[tuple[str, Item]]:
    names = sections(type(record)) if record else ()
    return [(name, item) for name in names for item in getattr(record, name)]


def _links_size(links: Sized) -> int:
    return _LINE_BYTES * min(len(links), MOST_LINKS)
