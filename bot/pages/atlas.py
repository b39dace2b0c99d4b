"""Which page shows each item, and what cites it, so that pages can link in both directions."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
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
ITEMS_ON_A_PAGE = 250  # GitHub stops rendering Markdown at about half a megabyte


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
        for family, document in spec.documents.items():
            self.sheets[family] = [Sheet(family_path(family), {})]
            if document.value:
                self._add_family(family, document.value)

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

    def _add_family(self, family: str, value: Record) -> None:
        sheets = self.sheets[family]
        listed = [(name, item) for name in sections(type(value)) for item in getattr(value, name)]
        for position, (name, item) in enumerate(listed):
            if position == len(sheets) * ITEMS_ON_A_PAGE:
                sheets.append(Sheet(family_path(family, len(sheets) + 1), {}))
            sheets[-1].items.setdefault(name, []).append(item)
            path = decision_path(item) if item.noun == "decision" else sheets[-1].path
            self._add(item, item, path)

    def _add(self, record: Record, top: Item, path: str) -> None:
        """A link in a step or a rating counts as its journey's or its competitor's."""
        if isinstance(record, Item):
            self._places.setdefault(record.id, (record, path))
        for slot in slots(type(record)).values():
            if slot.record:
                for nested in getattr(record, slot.name):
                    self._add(nested, top, path)
            elif slot.ref:
                for target in ids_in(record, slot.name):
                    self.citations[target].append(Citation(top, slot.name))
