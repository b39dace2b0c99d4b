"""Random family values, and files for them typed with a person's habits and comments."""

import json
from datetime import date
from textwrap import dedent

from families.schema import Item, Record, sections, slots
from families.specification import Specification
from families.structure import filled

PHRASES = [
    "A berth",
    "no",
    "1.10",
    "at 12:30, sharp",
    "a: b",
    "#1 [new]",
    "設計",
    "one\n# two\n- x",
]


def specification(**texts):
    """A specification from family names and their text or bytes."""
    return Specification(
        {
            f"specifications/{family}.yaml": dedent(text).encode()
            if isinstance(text, str)
            else text
            for family, text in texts.items()
        }
    )


def invent(record, random, text=None):
    """A valid record of any class, with about half of its optional fields filled."""
    text = text or (lambda: random.choice(PHRASES))
    chosen = [slot for slot in slots(record).values() if slot.required or random.random() < 0.6]
    return record.model_validate({slot.name: _invent(slot, random, text) for slot in chosen})


def _invent(slot, random, text):
    def token():
        return f"id-{random.getrandbits(40):x}"

    some = range(random.randint(1, 3))
    if slot.record:
        return [invent(slot.record, random, text) for _ in some]
    if slot.name == "id" or slot.kind == "link":
        return token()
    return {
        "text": text,
        "texts": lambda: [text() for _ in some],
        "links": lambda: [token() for _ in some],
        "choice": lambda: random.choice(slot.choices),
        "date": lambda: date(2026, 3, random.randint(1, 28)),
        "number": lambda: random.randint(0, 9),
    }[slot.kind]()


def alter(record, random):
    """The same record with one field other than its id changed, emptied or edited within."""
    slot = random.choice([slot for slot in slots(type(record)).values() if slot.name != "id"])
    old = getattr(record, slot.name)
    new = _invent(slot, random, lambda: f"{random.choice(PHRASES)} again")
    if isinstance(new, list):
        kept = [each for each in old if random.random() < 0.7]
        new = (*(alter(each, random) if slot.record else each for each in kept), *new[1:])
    elif not slot.required and random.random() < 0.3:
        new = slot.default
    return record.model_copy(update={slot.name: new})


def edit(family, random, ids):
    """A family in which the items with these ids are altered or removed, and others are new."""
    update = {}
    for name, kind in sections(type(family)).items():
        items = [
            alter(item, random) if item.id in ids else item
            for item in getattr(family, name)
            if item.id not in ids or random.random() < 0.7
        ]
        for _ in range(random.randint(0, 2)):
            items.insert(random.randint(0, len(items)), invent(kind, random))
        update[name] = tuple(items)
    return family.model_copy(update=update)


def top_items(family):
    return {item.id: item for name in sections(type(family)) for item in getattr(family, name)}


class Typist:
    """Types files in one set of habits. `typed` holds each item's text, by id."""

    def __init__(self, random):
        self.offset = random.choice([0, 1, 2, 4])
        self.dash = random.choice(["- ", "- ", "-   ", "-\n  "])
        self.gap = random.choice(["", "\n"])
        self.flow = random.choice([None, None, None, "items", "lists"])
        self.block_links = random.random() < 0.3
        self.start = random.choice(["", "\ufeff", "---\n", "# The team's file\n\n"])
        self.end = random.choice(["", "\n", "\n# The end\n", "\n...\n"])
        self.newline = random.choice(["\n", "\r\n"])
        self.typed = {}

    def file(self, family, notes):
        """`notes` maps ids to a comment, which is typed both above the item and beside it."""
        self.notes = notes
        body = "\n".join(self._fields(family, 0))
        return self.saved(self.start + (body and body + self.end))

    def saved(self, text):
        return text.replace("\n", self.newline).encode()

    def _fields(self, record, indent):
        margin = " " * indent
        for name, value in filled(record).items():
            if (
                value
                and isinstance(value, tuple)
                and (self.block_links or isinstance(value[0], Record))
            ):
                yield f"{margin}{name}:" + self._list(value, indent)
            elif isinstance(value, str) and "\n" in value:
                yield f"{margin}{name}: |-\n{margin} " + value.replace("\n", f"\n{margin} ")
            else:
                beside = self._note(record, "   # beside {}") if name == "id" else ""
                yield f"{margin}{name}:  {_flow(value)}{beside}"

    def _list(self, values, indent):
        in_brackets = self.flow == "lists"
        margin = " " * (indent + (2 if in_brackets else self.offset))
        dash = "" if in_brackets else self.dash.replace("\n", f"\n{margin}")
        lines = []
        for value in values:
            if self.flow or not isinstance(value, Record):
                text = _flow(value)
                beside = ("," if in_brackets else "") + self._note(value, " # beside {}")
            else:
                inner = len(margin) + len(self.dash.removeprefix("-\n"))
                text, beside = "\n".join(self._fields(value, inner)).lstrip(), ""
            if isinstance(value, Item):
                self.typed[value.id] = self.saved(text)
            lines.append(self._note(value, margin + "# above {}\n") + margin + dash + text + beside)
        body = f"\n{self.gap}".join(lines)
        return f" [\n{body}\n{' ' * indent}]" if in_brackets else f"\n{body}"

    def _note(self, value, form):
        note = self.notes.get(value.id) if isinstance(value, Item) else None
        return form.format(note) if note else ""


def _flow(value):
    if isinstance(value, Record):
        return "{" + ", ".join(f"{key}: {_flow(each)}" for key, each in filled(value).items()) + "}"
    if isinstance(value, tuple):
        return "[ " + ",".join(map(_flow, value)) + " ]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)
