"""The JSON Schema of a model's answer: header fields, items to add or replace, ids to remove."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from families.registry import FAMILIES
from families.schema import Record, Ref, Slot, slots
from families.specification import Specification

MOST_IDS_OFFERED = 200

Schema = dict[str, Any]


@cache
def writable(record: type[Record], *, quotes: bool) -> Mapping[str, Slot]:
    """The fields that a model may write."""
    return {
        name: slot
        for name, slot in slots(record).items()
        if not slot.host_only and (quotes or name != "quote")
    }


def edits_schema(
    families: Sequence[str], spec: Specification, *, enums: bool = True, quotes: bool = False
) -> Schema:
    """One flat object for edits to all of `families`. Every property is required."""
    builder = _Builder(families, spec, enums=enums, quotes=quotes)
    properties = {
        name: builder.top_level(slot)
        for family in families
        for name, slot in writable(FAMILIES[family], quotes=quotes).items()
    }
    properties["remove"] = _array({"type": "string"}, "The ids of existing items to remove.")
    return {"title": families[0], **_object(properties)}


class _Builder:
    def __init__(
        self, families: Sequence[str], spec: Specification, *, enums: bool, quotes: bool
    ) -> None:
        self._families = families
        self._spec = spec
        self._enums = enums
        self._quotes = quotes

    def top_level(self, slot: Slot) -> Schema:
        if not slot.record:
            schema = self._field(slot)
            description = f"{schema.pop('description')} Null leaves it unchanged."
            return {"anyOf": [schema, {"type": "null"}], "description": description}
        placement = {}
        if slot.ordered:
            description = "The id of the one it follows. Empty only for the very first."
            placement["after"] = {"type": "string", "description": description}
        return _array(
            self._record(slot.record, placement),
            f"{slot.description} Only new and changed ones, each in full; the rest stay.",
        )

    def _record(self, record: type[Record], more: Schema) -> Schema:
        fields = writable(record, quotes=self._quotes)
        properties = {name: self._field(slot) for name, slot in fields.items()}
        return {"description": record.__doc__, **_object(properties | more)}

    def _field(self, slot: Slot) -> Schema:
        if slot.record:
            return _array(self._record(slot.record, {}), slot.description)
        if slot.kind == "number":
            number = [{"type": "integer"}, {"type": "null"}]
            return {"anyOf": number, "description": slot.description}
        text: Schema = {"type": "string"}
        many = slot.kind in ("links", "texts")
        if allowed := self._offered(slot.ref) if slot.ref else slot.choices:
            text["enum"] = [*allowed] if many or slot.required else [*allowed, ""]
        return _array(text, slot.description) if many else {**text, "description": slot.description}

    def _offered(self, ref: Ref) -> Sequence[str]:
        """The ids to choose from, unless the answer itself may create what the field cites."""
        if not self._enums or not ref.sections or any(f in self._families for f in ref.families):
            return ()
        ids = list(dict.fromkeys(entry.id for entry in self._spec.targets(ref)))
        return ids if len(ids) <= MOST_IDS_OFFERED else ()


def _object(properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _array(items: Schema, description: str) -> Schema:
    return {"type": "array", "description": description, "items": items}
