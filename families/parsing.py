"""YAML as plain data and line numbers. Every scalar stays the string that was typed."""

from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from families.findings import Location

MAX_BYTES = 32_000_000
MAX_DEPTH = 32
MAX_ALIASED = 8_000_000
"""How many characters the aliases of one file may stand for, all told."""

_EMPTY = frozenset({"", "~", "null"})
_TEXT_TAGS = frozenset({"!", "tag:yaml.org,2002:str"})
_QUOTE = "put quotes around text that holds `: ` or starts with a punctuation mark"


class Unreadable(Exception):
    def __init__(self, line: int, message: str, rule: str = "unreadable-yaml") -> None:
        super().__init__(message)
        self.line = line
        self.message = message
        self.rule = rule


class Lines:
    """Where each value of a file starts. Lines count from 1."""

    def __init__(self, data: object = None, starts: dict[int, Any] | None = None) -> None:
        self._data: Any = data
        # By the identity of each mapping or list: the line, from 0, of each key or position.
        self._starts = starts or {}

    def __call__(self, location: Location) -> int:
        """The line of a value or, if it is not there, of the nearest thing that would hold it."""
        value, line = self._data, 0
        for step in location:
            try:
                line, value = self._starts[id(value)][step], value[step]
            except (LookupError, TypeError):
                break
        return line + 1

    def location_at(self, line: int) -> Location:
        """The innermost value that starts on or before a line."""
        location: Location = ()
        value = self._data
        while starts := self._starts.get(id(value)):
            steps = value if isinstance(value, dict) else range(len(value))
            begun = [step for step in steps if starts[step] < line]
            if not begun:
                break
            step = max(begun, key=starts.__getitem__)
            location, value = (*location, step), value[step]
        return location


class Parsed(NamedTuple):
    data: Any
    line: Lines


def parse_yaml(content: bytes) -> Parsed:
    """Read one YAML document. Empty values are left out, and an empty file is an empty mapping."""
    if len(content) > MAX_BYTES:
        raise Unreadable(1, f"the file is over the limit of {MAX_BYTES // 10**6} MB", "too-large")
    try:
        return _Builder(yaml.CBaseLoader(content).get_event).file()
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise Unreadable(line, f"{error.reason}; save the file as plain UTF-8 text") from error
    except yaml.MarkedYAMLError as error:
        raise _explain(error, content) from error
    except UnicodeDecodeError as error:
        raise Unreadable(1, f"a YAML tag is not valid text; {_QUOTE}") from error


def _explain(error: yaml.MarkedYAMLError, content: bytes) -> Unreadable:
    lines = content.splitlines()
    for number, text in enumerate(lines, 1):
        if text.startswith(b"<<<<<<< "):
            return Unreadable(number, "a merge conflict is still marked here; resolve it")
    # A quote or key that is never finished is noticed well after the line that has the fault.
    unfinished = error.context in ("while scanning a quoted scalar", "while scanning a simple key")
    mark: Any = error.context_mark if unfinished else error.problem_mark
    line = min(1 if mark is None else mark.line + 1, len(lines))
    if lines[line - 1].lstrip(b" ").startswith(b"\t"):
        return Unreadable(line, "the line is indented with a tab; use spaces")
    cause = " ".join(filter(None, (error.problem, error.context)))
    return Unreadable(line, f"not valid YAML: {cause}; check the indentation, and {_QUOTE}")


class _Builder:
    """Builds data from the C parser's events, which is several times faster than a loader."""

    def __init__(self, next_event: Callable[[], Any]) -> None:
        self._next = next_event
        self._starts: dict[int, Any] = {}
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._aliased = 0
        self._end: Any = None

    def file(self) -> Parsed:
        data = None
        while (event := self._next()) is not None:
            if isinstance(event, yaml.NodeEvent) and (found := self._value(event, 0)) is not None:
                if data is not None:
                    raise _at(event, "a second YAML document starts here; remove the `---`")
                data = found
        return Parsed({} if data is None else data, Lines(data, self._starts))

    def _value(self, event: Any, depth: int) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self._alias(event, depth)
        aliased = self._aliased
        if kind is yaml.ScalarEvent:
            value, self._end = event.value, event
            if event.tag and event.tag not in _TEXT_TAGS:
                raise _at(event, f"YAML reads {event.tag} as a tag; {_QUOTE}")
            if value in _EMPTY and not event.style and not event.tag:
                value = None
        elif depth >= MAX_DEPTH:
            raise _too_deep(event)
        elif kind is yaml.MappingStartEvent:
            value = self._mapping(depth + 1)
        else:
            value = self._list(depth + 1)
        if event.anchor:
            typed = self._end.end_mark.index - event.start_mark.index
            self._anchors[event.anchor] = value, typed + self._aliased - aliased
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        starts: dict[str, int] = {}
        while type(event := self._next()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                raise _at(event, f"a key must be plain text; {_QUOTE}")
            if (key := event.value) in starts:
                fault = f'"{key}" is already set on line {starts[key] + 1}'
                advice = "keep one of the two, or start a new item with `- `"
                raise _at(event, f"{fault}; {advice}", "duplicate-key")
            starts[key] = event.start_mark.line
            if (value := self._value(self._next(), depth)) is not None:
                mapping[key] = value
        self._end = event
        if "<<" in mapping:
            self._inherit(mapping, starts)
        self._starts[id(mapping)] = starts
        return mapping

    def _list(self, depth: int) -> list[Any]:
        values, starts = [], []
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            if (value := self._value(event, depth)) is not None:
                values.append(value)
                starts.append(event.start_mark.line)
        self._end = event
        self._starts[id(values)] = starts
        return values

    def _inherit(self, mapping: dict[str, Any], starts: dict[str, int]) -> None:
        """Apply a merge key: the mapping's own keys win, then the earliest parent's."""
        parents, line = mapping.pop("<<"), starts["<<"]
        for parent in parents if isinstance(parents, list) else [parents]:
            if not isinstance(parent, dict):
                raise Unreadable(line + 1, "`<<` must name a mapping, as in `<<: *defaults`")
            for key in parent:
                if key not in starts:
                    mapping[key], starts[key] = parent[key], line

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            raise _at(event, f"no anchor &{event.anchor} ends before this alias; {_QUOTE}")
        value, size = self._anchors[event.anchor]
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            raise _at(event, f"aliases stand for over {MAX_ALIASED:,} characters", "too-large")
        if depth + _height(value) > MAX_DEPTH:
            raise _too_deep(event)
        return value


def _height(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_height, value), default=0) if isinstance(value, list) else 0


def _at(event: Any, message: str, rule: str = "unreadable-yaml") -> Unreadable:
    return Unreadable(event.start_mark.line + 1, message, rule)


def _too_deep(event: Any) -> Unreadable:
    return _at(event, f"values are nested more than {MAX_DEPTH} deep", "too-large")
