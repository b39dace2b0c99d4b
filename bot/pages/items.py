"""Any item as Markdown, laid out from its declared fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from bot.markup import code, inline, link, prose
from bot.pages.atlas import MOST_LINKS, Atlas
from bot.pages.text import and_more, blocks, bullets, heading_for, section, slug, table
from bot.pages.wording import link_words
from families.domain import Owner
from families.schema import Item, Record, Slot, slots

_DESCRIBING = {"statement", "description", "definition", "objective"}
_SENTENCES = {"statement", "reason", "action"}


@dataclass(frozen=True)
class Writer:
    """Writes items for the page at the path `here`."""

    atlas: Atlas
    here: str

    def links(self, ids: Iterable[str]) -> str:
        distinct = list(dict.fromkeys(ids))
        shown = [self.atlas.link(each, self.here) for each in distinct[:MOST_LINKS]]
        return " · ".join([*shown, *and_more(len(distinct), MOST_LINKS)])

    def entry(self, item: Item) -> str:
        """A small item, for a list: its name and id, then what it says and links to."""
        name = inline(self.atlas.name(item))
        lead = name if item.named_by in _SENTENCES else f"**{name}**"
        lines = [
            f"{anchor(item)}{lead} {tags(item)}",
            *map(inline, _descriptions(item, item.label)),
        ]
        shown = "name" if item.noun == "relationship" else item.named_by
        return f"{'<br>'.join(lines)}\n{self.facts(item, [shown])}".rstrip("\n")

    def card(self, item: Item, level: str, diagram: str = "") -> str:
        """A large item under a heading of its own, with its nested items and records."""
        title = item.id if item.label == getattr(item, "statement", None) else item.label
        nested = [self._nested(item, slot) for slot in slots(type(item)).values() if slot.record]
        facts = self.facts(item, ["title", "name"])
        return blocks(
            f"{level} {anchor(item)}{inline(title)}",
            tags(item),
            *map(prose, _descriptions(item, title)),
            diagram,
            # Criteria finish what a requirement says, so they come before its links.
            *(
                [*nested, section("**Context**", facts)]
                if item.noun == "requirement"
                else [facts, *nested]
            ),
        )

    def facts(self, item: Item, shown: Sequence[str]) -> str:
        """The fields that are not `shown` already, then the items that cite this one."""
        facts = [
            (word, self._value(item, slot))
            for word, slot in _fact_slots(type(item))
            if slot.name not in shown and getattr(item, slot.name)
        ]
        citing: dict[str, list[str]] = {}
        for by, field in self.atlas.citations.get(item.id, ()):
            if word := link_words(by.noun, field)[1]:
                citing.setdefault(word, []).append(by.id)
        facts += [(word, self.links(ids)) for word, ids in citing.items()]
        return bullets(f"*{word}:* {value}" for word, value in facts)

    def _nested(self, item: Item, slot: Slot) -> str:
        records: Sequence[Record] = getattr(item, slot.name)
        if not records:
            return ""
        title = f"**{heading_for(slot.name)}**"
        if owners := [self._owner(each) for each in records if type(each) is Owner]:
            return f"**Owners:** {' · '.join(owners)}"
        if entries := [self.entry(each) for each in records if isinstance(each, Item)]:
            return section(title, bullets(entries, numbered=slot.ordered))
        columns = slots(type(records[0])).values()
        rows = [[self._value(record, column) for column in columns] for record in records]
        headings = [link_words(item.noun, column.name)[0] for column in columns]
        return section(title, table(headings, rows))

    def _owner(self, owner: Owner) -> str:
        return self.links([owner.actor]) + (f" ({owner.role})" if owner.role else "")

    def _value(self, record: Record, slot: Slot) -> str:
        value = getattr(record, slot.name)
        if value in (None, ""):
            return ""
        match slot.kind:
            case "link":
                return self.links([value])
            case "links":
                return self.links(value)
            case "texts":
                return ", ".join(map(inline, value))
            case "number":
                return f"{value:,}"
        is_address = slot.name == "address" and value.startswith(("http://", "https://"))
        return link(value, value) if is_address else inline(value)


def anchor(item: Item) -> str:
    return f'<a name="{slug(item.id)}"></a>'


def tags(item: Item) -> str:
    choices = [getattr(item, name) for name in _choice_fields(type(item))]
    return f"<sub>{' · '.join([code(item.id), *filter(None, choices)])}</sub>"


def _descriptions(item: Item, title: str) -> list[str]:
    texts = [getattr(item, name) for name in slots(type(item)) if name in _DESCRIBING]
    return [text for text in texts if text and text != title]


@cache
def _choice_fields(kind: type[Item]) -> list[str]:
    return [slot.name for slot in slots(kind).values() if slot.kind == "choice"]


@cache
def _fact_slots(kind: type[Item]) -> list[tuple[str, Slot]]:
    return [
        (link_words(kind.noun, slot.name)[0], slot)
        for slot in slots(kind).values()
        if not (slot.record or slot.kind == "choice" or slot.name in {"id", *_DESCRIBING})
    ]
