"""The one three-way merge: items by id, then field by field, with lists of links as sets."""

from dataclasses import dataclass
from typing import Any

from families.aligning import align
from families.document import Document
from families.prose import lines_only_in, merge_prose
from families.registry import FAMILIES
from families.schema import Family, Item, Slot, slots
from families.specification import Changes, Specification
from families.structure import Key, R, build, fields_or_blanks, filled, in_words, keyed
from families.threeway import clash, merge_order, pick, replacements
from families.writing import Unwritable, rewrite, rewrite_merged


@dataclass(frozen=True)
class Conflict:
    """Two changes that cannot both hold, in words. An empty side removed or emptied the thing.

    `item` is None for a header field, and `field` is empty for a whole item or a whole file.
    """

    family: str
    item: str | None
    field: str
    ours: str
    theirs: str


@dataclass(frozen=True)
class Merged:
    """What to apply to our side. Wherever there is a conflict, our value stays."""

    changes: Changes
    conflicts: tuple[Conflict, ...]


def merge(base: Specification, ours: Specification, theirs: Specification) -> Merged:
    """Bring what `theirs` changed since `base` into `ours`. Only source files take part.

    To take a change back, merge its state before into today's, with its state after as the base.
    """
    sides = base, ours, theirs
    files: dict[str, bytes | None] = {}
    conflicts: list[Conflict] = []
    for family in FAMILIES:
        paths = [side.path_of(family) for side in sides]
        contents = [side.files.get(path) for side, path in zip(sides, paths, strict=True)]
        content = pick(*contents)
        if clash(*contents):
            merger = _Merger(family)
            content = merger.file(*sides)
            conflicts += merger.conflicts
        files[paths[1]] = None
        files[pick(*paths)] = content
    intents = [side.files.get(side.intent_path) for side in sides]
    files[ours.intent_path] = pick(*intents)
    if clash(*intents):
        if prose := merge_prose(*(intent or b"" for intent in intents)):
            files[ours.intent_path] = prose
        else:
            mine, other = ours.intent or "", theirs.intent or ""
            differing = lines_only_in(mine, other), lines_only_in(other, mine)
            conflicts.append(Conflict("intent", None, "", *differing))
    changes = {path: content for path, content in files.items() if content != ours.files.get(path)}
    return Merged(changes, tuple(conflicts))


class _Merger:
    """Merges one family, and collects its conflicts."""

    def __init__(self, family: str) -> None:
        self._family = family
        self.conflicts: list[Conflict] = []

    def file(self, *sides: Specification) -> bytes | None:
        _, ours, theirs = documents = [side.documents.get(self._family) for side in sides]
        if any(document and document.value is None for document in documents):
            mine, other = (
                "" if not side else "an edited file" if side.value else "an unreadable file"
                for side in (ours, theirs)
            )
            self.conflicts.append(Conflict(self._family, None, "", mine, other))
            return ours.content if ours else None
        try:
            return self._readable(*self._aligned(documents))
        except Unwritable:
            edited = "an edited file whose layout cannot be merged"
            self._conflict(None, "", ours and edited, theirs and edited)
            return ours.content if ours else None

    def _aligned(self, documents: list[Document | None]) -> list[Document | None]:
        values = [document.value for document in documents if document and document.value]
        if len(values) < len(documents):
            return documents
        sides, disputes = align(*values)
        for item, ours, theirs in disputes:
            self._conflict(item, "", ours and f"in {ours}", theirs and f"in {theirs}")
        return [
            document if new is old else Document(self._family, "", rewrite(document, new))
            for document, old, new in zip(documents, values, sides, strict=True)
        ]

    def _readable(self, *documents: Document | None) -> bytes | None:
        base, ours, theirs = documents
        value = self._record(FAMILIES[self._family], [d and d.value for d in documents], None)
        if base and not (ours and theirs) and not self._outlives_its_file(value, bool(ours)):
            return None
        return rewrite_merged(base, ours, theirs, value)

    def _outlives_its_file(self, value: Family, we_kept_it: bool) -> bool:
        """One side deleted the file. It stays only for what the other side wrote since."""
        declared = slots(type(value))
        return (we_kept_it and bool(self.conflicts)) or any(
            name not in declared or not (declared[name].required or declared[name].stamp)
            for name in filled(value)
        )

    def _record(self, cls: type[R], sides: list[Any], owner: str | None) -> R:
        """`sides` are base, ours and theirs, with None for a side that has no such record."""
        declared = slots(cls)
        versions = [fields_or_blanks(cls, side) for side in sides]
        merged = {}
        for name in versions[1] | versions[2]:
            base, ours, theirs = values = [version.get(name) for version in versions]
            slot = declared.get(name)
            value = pick(*values)
            if not clash(*values):
                pass
            elif slot and slot.stamp:
                value = max(day for day in (ours, theirs) if day)
            elif slot and isinstance(ours, tuple) and isinstance(theirs, tuple):
                value = self._list([base or (), ours, theirs], owner, slot)
            else:
                self._conflict(owner, name, ours, theirs)
            if value is None and slot and slot.required:
                value = ours or theirs or ""
            if value is not None or slot:
                merged[name] = value
        return build(cls, merged)

    def _list(self, sides: list[tuple[Any, ...]], owner: str | None, slot: Slot) -> tuple[Any, ...]:
        versions = [keyed(side) for side in sides]
        has_ids = slot.kind in ("items", "links")
        disputed = set() if has_ids else self._disputed(versions, owner, slot.name)
        kept = {}
        for key in versions[1] | versions[2]:
            entries = [version.get(key) for version in versions]
            entry = entries[1] if key in disputed else self._entry(entries, owner, slot.name)
            if entry is not None:
                kept[key] = entry
        order, contradicts = merge_order(versions, kept, ordered=slot.ordered)
        if contradicts:
            mine, other = ([name for name, _ in version] for version in versions[1:])
            self._conflict(owner, slot.name, mine, other)
        return tuple(kept[key] for key in order)

    def _disputed(self, versions: list[dict[Key, Any]], owner: str | None, field: str) -> set[Key]:
        """Every wording of each entry that one side reworded and the other changed differently.

        With no id to go by, an entry that takes another's place is that entry in new words.
        """
        base, ours, theirs = versions
        mine, other = (replacements(base, side) for side in (ours, theirs))
        disputed = set()
        for key in mine | other:
            our_key, their_key = mine.get(key, key), other.get(key, key)
            if our_key != their_key and clash(base[key], ours.get(our_key), theirs.get(their_key)):
                self._conflict(owner, field, ours.get(our_key), theirs.get(their_key))
                disputed |= {key, our_key, their_key}
        return disputed

    def _entry(self, sides: list[Any], owner: str | None, field: str) -> Any:
        if not clash(*sides):
            return pick(*sides)
        base, ours, theirs = sides
        if isinstance(present := ours or theirs, Item):
            owner, field = present.id, ""
        if ours is None or theirs is None:
            self._conflict(owner, field, ours, theirs)
            return ours
        earlier = len(self.conflicts)
        merged = self._record(type(ours), sides, owner)
        if field:  # a record without an id is named by the field that holds it
            clashed, self.conflicts[earlier:] = self.conflicts[earlier:], []
            if clashed:
                self._conflict(owner, field, ours, theirs)
        # Two different things that were given one id must not be blended.
        return ours if base is None and len(self.conflicts) > earlier else merged

    def _conflict(self, item: str | None, field: str, ours: object, theirs: object) -> None:
        self.conflicts.append(Conflict(self._family, item, field, in_words(ours), in_words(theirs)))
