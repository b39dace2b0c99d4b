"""Changes what a piece of YAML says by touching as few of its lines as possible."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from families.cutting import cut
from families.layout import Block, Entry, comments, opener
from families.schema import Record, slots
from families.spelling import Style, scalar
from families.structure import counterparts, fields, filled


def revise(entry: Entry, old: object, new: object, style: Style) -> Entry:
    """`entry`, which says `old`, made to say `new`."""
    if old is new or old == new:
        return entry
    block = inside(entry, old)
    if block and isinstance(old, Record) and isinstance(new, Record):
        return Entry(entry.above, str(refill_record(block, fields(old), new, style)))
    if block and isinstance(old, tuple) and isinstance(new, tuple):
        entry = Entry(entry.above, str(refill_list(block, old, new, style)))
        return entry if new else overwrite(entry, new, style)
    one_line = bool(old) and entry.body[len(opener(entry)) :].lstrip().startswith("[")
    return overwrite(entry, new, style, one_line=one_line)


def overwrite(entry: Entry, new: object, style: Style, *, one_line: bool = False) -> Entry:
    """Write an entry's value afresh, and keep its comments."""
    body = style.entry(opener(entry), new, one_line=one_line)
    return with_comments(Entry(entry.above, body), [note[0] for note in comments(entry.body)])


def inside(entry: Entry, value: object) -> Block | None:
    """The entries of a record or a list, unless its text has no lines of their own for them."""
    if isinstance(value, Record):
        return cut(entry, slots(type(value)))
    if isinstance(value, tuple) and value and (block := cut(entry, ())):
        return block if len(block.entries) == len(value) else None
    return None


def refill_record(block: Block, old: Mapping[str, object], new: Record, style: Style) -> Block:
    """Revise each field where it stands, drop those emptied, and add new ones in their place."""
    values, stated = fields(new), filled(new)
    written = {entry.key for entry in block.entries}
    inherits = "<<" in written  # then a field that is left out is not empty
    entries = []
    for entry in block.entries:
        name = entry.key
        if old.get(name) == values.get(name):
            entries.append(entry)
        elif name in values:
            revised = revise(entry, old.get(name), values[name], style)
            if name in stated or inherits or "#" in "".join(revised):
                entries.append(revised)
    for name, value in values.items():
        if name not in written and (value != old.get(name) if inherits else name in stated):
            body = style.entry(f"{' ' * block.indent}{scalar(name)}:", value)
            add_field(entries, Entry(_spacing(block), body), new)
    return replace(block, entries=entries)


def add_field(entries: list[Entry], entry: Entry, record: Record) -> None:
    """Put a field after the last of those that the record declares before it."""
    names = [*fields(record), entry.key]
    earlier = names[: names.index(entry.key)]
    ends = [position + 1 for position, each in enumerate(entries) if each.key in earlier]
    entries.insert(max(ends, default=0), entry)


def refill_list(block: Block, old: Sequence[object], new: Sequence[object], style: Style) -> Block:
    """Revise, move, add and drop entries. Each keeps the comments above it."""
    origins = counterparts(old, new)
    kept, tail = keeping(block, set(origins))
    dash, spacing = " " * block.indent + "-", _spacing(block)
    entries = [
        Entry(spacing, style.entry(dash, value))
        if origin is None
        else revise(kept[origin], old[origin], value, style)
        for origin, value in zip(origins, new, strict=True)
    ]
    return respaced(replace(block, tail=tail), entries)


def keeping(block: Block, positions: Container[int | None]) -> tuple[dict[int, Entry], str]:
    """The entries at some positions, and the tail.

    A dropped entry takes the comment directly above it. One that a blank line sets apart, such as
    a heading, stays.
    """
    kept = {}
    loose = ""
    for position, entry in enumerate(block.entries):
        if position in positions:
            kept[position] = Entry(loose + entry.above.lstrip("\n"), entry.body) if loose else entry
            loose = ""
        elif heading := re.match(r"(?s).*#[^\n]*\n\s*\n", entry.above):
            loose += heading[0]
    return kept, (loose and loose.rstrip() + "\n") + block.tail


def respaced(block: Block, entries: list[Entry]) -> Block:
    """`block` with other entries. If blank lines part its entries, the first still has none."""
    first = block.entries[0]
    if entries and _spacing(block) and not first.above.startswith("\n"):
        entries = [
            Entry("\n" + entry.above, entry.body) if entry == first else entry for entry in entries
        ]
        entries[0] = Entry(entries[0].above.lstrip("\n"), entries[0].body)
    return replace(block, entries=entries)


def with_comments(entry: Entry, notes: Sequence[str]) -> Entry:
    """Add comments: one beside the first line if there is room, the others above it."""
    line, _, rest = entry.body.partition("\n")
    has_room = "#" not in line and (not rest or line.endswith((":", "|", "|-")))
    if notes and has_room:
        beside, *notes = notes
        line += beside if beside[0].isspace() else f"  {beside}"
    above = "".join(f"{' ' * entry.indent}{note.strip()}\n" for note in notes)
    return Entry(entry.above + above, f"{line}\n{rest}")


def _spacing(block: Block) -> str:
    others = block.entries[1:4]
    return "\n" if others and all(entry.above.startswith("\n") for entry in others) else ""
