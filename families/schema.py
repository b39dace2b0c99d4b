"""What families are made of, the markers their fields carry, and the one reading of both."""

from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from pydantic.fields import FieldInfo

from families.values import Strings


class Ref:
    """Marks a field as holding ids from the named sections, or of any item if none is named.

    A section is `family.field`; a nested list goes by its own name: `requirements.criteria`.
    """

    def __init__(self, *sections: str) -> None:
        self.sections = sections
        self.families = tuple(dict.fromkeys(section.partition(".")[0] for section in sections))


class Ordered:
    """Marks a list whose order means something."""


class HostOnly:
    """Marks a field that people or the host set. The model never writes it."""


class Stamp(HostOnly):
    """Marks a date that the host sets to today plus `days` when it creates the record.

    With `renew`, it is set again whenever the record changes.
    """

    def __init__(self, days: int = 0, *, renew: bool = False) -> None:
        self.days = days
        self.renew = renew


class Record(BaseModel):
    """A mapping in a file. Keys that start with `x-` are the team's, and are kept."""

    model_config = ConfigDict(frozen=True, defer_build=True, extra="allow")
    __pydantic_extra__: dict[Annotated[str, StringConstraints(pattern="^x-")], Any]


class Item(Record):
    """A record with an id, which other items can cite."""

    noun: ClassVar[str]
    named_by: ClassVar[str] = "statement"

    id: str = Field(description="A short slug that starts with its kind. It never changes.")
    aliases: Annotated[Strings, HostOnly()] = Field((), description="Ids it has had elsewhere.")

    @property
    def label(self) -> str:
        """What to call the item in a list or a diagram."""
        return getattr(self, self.named_by) or self.id


class Family(Record):
    """One file of the specification: a few header fields and named lists of items."""

    family: ClassVar[str]


SlotKind = Literal["text", "choice", "date", "number", "link", "texts", "links", "items", "records"]


class Slot(NamedTuple):
    """One field of a record. The plural kinds hold tuples; `records` have no ids."""

    name: str
    kind: SlotKind
    description: str
    required: bool
    default: object
    choices: tuple[str, ...]
    ref: Ref | None
    record: type[Record] | None
    ordered: bool
    host_only: bool
    stamp: Stamp | None


@cache
def slots(record: type[Record]) -> Mapping[str, Slot]:
    """Describe the fields of a family or of anything in it, in their declared order."""
    return {name: _slot(name, field) for name, field in record.model_fields.items()}


@cache
def sections(record: type[Record]) -> Mapping[str, type[Item]]:
    """The lists of items directly in a family or an item."""
    return {
        slot.name: slot.record
        for slot in slots(record).values()
        if slot.record and issubclass(slot.record, Item)
    }


def _slot(name: str, field: FieldInfo) -> Slot:
    parts = list(_parts(field.annotation))
    record = next((p for p in parts if isinstance(p, type) and issubclass(p, Record)), None)
    choices = tuple(part for part in parts if isinstance(part, str))
    ref = _marker(field, Ref)
    kind: SlotKind
    if record:
        kind = "items" if issubclass(record, Item) else "records"
    elif get_origin(field.annotation) is tuple:
        kind = "links" if ref else "texts"
    elif ref:
        kind = "link"
    elif choices:
        kind = "choice"
    else:
        kind = "date" if date in parts else "number" if int in parts else "text"
    return Slot(
        name=name,
        kind=kind,
        description=field.description or "",
        required=field.is_required(),
        default=None if field.is_required() else field.default,
        choices=choices,
        ref=ref,
        record=record,
        ordered=_marker(field, Ordered) is not None,
        host_only=_marker(field, HostOnly) is not None,
        stamp=_marker(field, Stamp),
    )


def _parts(annotation: object) -> Iterator[object]:
    """The leaves of an annotation: its classes and its literal values."""
    if not get_args(annotation):
        yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


_Marker = TypeVar("_Marker")


def _marker(field: FieldInfo, kind: type[_Marker]) -> _Marker | None:
    return next((marker for marker in field.metadata if isinstance(marker, kind)), None)
