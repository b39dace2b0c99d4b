"""JSON Schemas of the stored files, for completion and help in an editor."""

from typing import Any

from families.registry import FAMILIES
from families.schema import Record, Slot, slots

Schema = dict[str, Any]

# An editor's YAML parser takes `1.10` and `No` for a number and a boolean. We read them as text.
_SCALAR = ["string", "number", "boolean"]


def editor_schema(family: str) -> Schema:
    """The schema of one family's file. It allows the shorthand that the reader allows."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": family,
        **_record(FAMILIES[family]),
    }


def _record(record: type[Record]) -> Schema:
    fields = slots(record).values()
    return {
        "type": "object",
        "description": record.__doc__,
        "properties": {slot.name: _field(slot) for slot in fields},
        "required": [slot.name for slot in fields if slot.required],
        "patternProperties": {"^x-": {}},
        "additionalProperties": False,
    }


def _field(slot: Slot) -> Schema:
    empty = [] if slot.required else ["null"]
    schema: Schema = {"description": slot.description, "type": _SCALAR + empty}
    if slot.ref:
        schema["description"] += f" Ids from {', '.join(slot.ref.sections) or 'any family'}."
    if slot.record:
        schema |= {"type": ["array", *empty], "items": _record(slot.record)}
    elif slot.kind in ("texts", "links"):
        schema |= {"type": ["array", *_SCALAR, *empty], "items": {"type": _SCALAR}}
    elif slot.choices:
        # The list is for completion. The pattern lets `Must` through as well.
        any_case = "|".join(
            "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in choice)
            for choice in slot.choices
        )
        schema["anyOf"] = [
            {"enum": [*slot.choices, None]},
            {"type": "string", "pattern": f"^({any_case})$"},
        ]
    return schema
