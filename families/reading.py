"""A YAML file as a typed record, or findings that say why it is not one."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from families.findings import Finding, Location, path_text
from families.parsing import Lines, Unreadable, parse_yaml
from families.schema import Record, slots
from families.suggestions import Suggester

_Record = TypeVar("_Record", bound=Record)

MAX_FAULTS = 50_000

_EXPECTED = {
    "string_type": "expected text; put quotes around text that holds `: ` or starts with [ or {",
    "tuple_type": "expected a list; start each entry with `- `",
    "list_type": "expected a list; start each entry with `- `",
    "bool_parsing": "expected true or false",
    "dict_type": "expected fields, each written as `name: value`",
}


def read_record(
    record: type[_Record], path: str, content: bytes
) -> tuple[_Record | None, tuple[Finding, ...], Lines]:
    """Read a file as `record`. The value is None exactly when there are findings."""
    value, findings, line = _read(record, content)
    return value, tuple(replace(finding, file=path) for finding in findings), line


@lru_cache(maxsize=1)  # the writer reads a new file back, and then the gate reads it
def _read(record: type[Record], content: bytes) -> tuple[Any, tuple[Finding, ...], Lines]:
    try:
        data, line = parse_yaml(content)
    except Unreadable as error:
        finding = Finding(error.rule, "invalid", "", error.line, None, "", error.message)
        return None, (finding,), Lines()
    try:
        return record.model_validate(data), (), line
    except ValidationError as error:
        if error.error_count() > MAX_FAULTS:
            message = f"more than {MAX_FAULTS:,} values do not fit; is this the right file?"
            return None, (Finding("too-large", "invalid", "", 1, None, "", message),), line
        findings = schema_findings(record, data, error, "", line)
        return None, tuple(sorted(findings, key=lambda finding: finding.line)), line


def schema_findings(
    record: type[Record],
    data: object,
    error: ValidationError,
    file: str,
    line: Callable[[Location], int],
) -> Iterator[Finding]:
    """Word each reason why `data` is not a `record` for the person who has to mend it."""
    for detail in error.errors(include_url=False):
        location = detail["loc"]
        rule, message = _wording(detail, record)
        item = _item_at(data, location)
        yield Finding(rule, "invalid", file, line(location), item, path_text(location), message)


def _wording(detail: ErrorDetails, root: type[Record]) -> tuple[str, str]:
    kind, location, typed = detail["type"], detail["loc"], detail["input"]
    context = detail.get("ctx", {})
    if kind == "extra_forbidden" or context.get("pattern") == "^x-":
        return "unknown-field", _unknown(_record_at(root, location[:-1]), str(location[-1]))
    if kind == "missing":
        return "missing-field", f'"{location[-1]}" is required; give it a value'
    if kind == "model_type":
        fields = ", ".join(slots(_record_at(root, location)))
        return "wrong-value", f"expected fields, each written as `name: value`; there are {fields}"
    if kind == "literal_error":
        advice = f"use {context['expected']}"
    else:
        advice = str(context.get("error", detail["msg"]))
    shown = f'"{typed[:60]}"' if isinstance(typed, str) else "the value"
    return "wrong-value", _EXPECTED.get(kind) or f"{shown} is not allowed here; {advice}"


@lru_cache(maxsize=256)
def _unknown(record: type[Record], key: str) -> str:
    if meant := Suggester(slots(record)).nearest(key):
        return f'unknown field "{key}"; did you mean "{meant}"?'
    fields = ", ".join(slots(record))
    return f'unknown field "{key}"; use one of {fields}, or start a key of your own with "x-"'


def _record_at(record: type[Record], location: Location) -> type[Record]:
    for step in location:
        if slot := slots(record).get(str(step)):
            record = slot.record or record
    return record


def _item_at(data: Any, location: Location) -> str | None:
    """The id of the innermost item on the way to a location."""
    item = None
    for step in location:
        try:
            data = data[step]
        except (LookupError, TypeError):
            break
        if isinstance(data, dict) and isinstance(data.get("id"), str):
            item = data["id"]
    return item
