"""YAML as plain data and line numbers. Every scalar stays the string that was typed."""

import json
import re
from typing import Any, NamedTuple

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from families.findings import Location

MAX_BYTES = 32_000_000
MAX_SEPARATORS = 2_000_000
MAX_DEPTH = 32
MAX_ALIASED = 8_000_000
_VALUE_COST = 16  # Even an empty value takes room.

_EMPTY = frozenset({"", "~", "null"})
_TEXT_TAGS = frozenset({"!", "tag:yaml.org,2002:str"})
_QUOTE = "put quotes around text that holds `: ` or starts with a punctuation mark"
_SAVE = "save the file as plain UTF-8 text"
_COLON_NEXT = re.compile(r"\s*:")
_TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep"
_SLIPS = {
    r" *\t": "the line is indented with a tab; use spaces",
    r"```": "the file holds a Markdown fence; remove the lines of backticks",
    r"[ -]*(\w+:)?\xa0": "a no-break space stands for a plain one; type it again",
}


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
    # Bytes alone do not bound the work: `[a,a,a]` spends two on a value.
    if max(content.count(b"\n"), content.count(b"\r")) + content.count(b",") > MAX_SEPARATORS:
        raise Unreadable(1, f"the file has over {MAX_SEPARATORS:,} lines and commas", "too-large")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(line, f"some bytes are not text; {_SAVE}") from error
    # A block of text at the very end reads the same with or without a last line end.
    return _parse(text if text.endswith(("\n", "\r")) else f"{text}\n")


def _parse(text: str) -> Parsed:
    try:
        return _Builder(text).file()
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise Unreadable(line, f"{error.reason}; {_SAVE}") from error
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text.splitlines()) from error
    except UnicodeDecodeError as error:
        raise Unreadable(1, f"a YAML tag is not valid text; {_QUOTE}") from error


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> Unreadable:
    for number, text in enumerate(lines, 1):
        if text.startswith("<<<<<<< "):
            return Unreadable(number, "a merge conflict is still marked here; resolve it")
    # A quote or key that is never finished is noticed well after the line that has the fault.
    unfinished = error.context in ("while scanning a quoted scalar", "while scanning a simple key")
    mark = error.context_mark if unfinished else error.problem_mark
    line = min(1 if mark is None else mark.line + 1, len(lines))
    for number in (line, max(line - 1, 1)):
        for pattern, message in _SLIPS.items():
            if re.match(pattern, lines[number - 1]):
                return Unreadable(number, message)
    if "nesting" in str(error.problem):  # The parser looks ahead, and can meet its own limit first.
        return Unreadable(line, _TOO_DEEP, "too-large")
    cause = " ".join(filter(None, (error.problem, error.context)))
    return Unreadable(line, f"not valid YAML: {cause}; check the indentation, and {_QUOTE}")


class _Builder:
    """Builds data from the C parser's events, which is several times faster than a loader."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._next: Any = yaml.CBaseLoader(text).get_event
        self._starts: dict[int, Any] = {}
        self._anchors: dict[str, object] = {}
        self._aliased = 0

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
        value: object = None
        if kind is ScalarEvent:
            if event.tag and event.tag not in _TEXT_TAGS:
                raise _at(event, f"YAML reads {event.tag} as a tag; {_QUOTE}")
            if event.value not in _EMPTY or event.style or event.tag:
                value = event.value
        elif kind is AliasEvent:
            return self._alias(event, depth)
        elif depth >= MAX_DEPTH:
            raise _at(event, _TOO_DEEP, "too-large")
        elif kind is MappingStartEvent:
            value = self._mapping(depth + 1)
        else:
            value = self._list(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        starts: dict[str, int] = {}
        while type(event := self._next()) is not MappingEndEvent:
            if type(event) is not ScalarEvent:
                raise _at(event, f"a key must be plain text; {_QUOTE}")
            if (key := event.value) in starts:
                fault = f'"{key}" is already set on line {starts[key] + 1}'
                advice = "keep one of the two, or start a new item with `- `"
                raise _at(event, f"{fault}; {advice}", "duplicate-key")
            starts[key] = event.start_mark.line  # type: ignore[union-attr]
            if (value := self._value(self._next(), depth)) is not None:
                mapping[key] = value
            elif not _COLON_NEXT.match(self._text, event.end_mark.index):  # type: ignore[union-attr]
                fault = f'a comma inside braces cuts "{key[:60]}" off the text before it'
                raise _at(event, f"{fault}; put quotes around the whole text")
        if "<<" in mapping:
            self._inherit(mapping, starts)
        self._starts[id(mapping)] = starts
        return mapping

    def _list(self, depth: int) -> list[Any]:
        values, starts = [], []
        while type(event := self._next()) is not SequenceEndEvent:
            if (value := self._value(event, depth)) is not None:
                values.append(value)
                starts.append(event.start_mark.line)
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
        self._charge(event, self._anchors[event.anchor], depth)
        return self._anchors[event.anchor]

    def _charge(self, alias: Any, value: object, depth: int) -> None:
        """Count what an alias stands for against the limits, as if it had been typed there."""
        self._aliased += _VALUE_COST + (len(value) if isinstance(value, str) else 0)
        if self._aliased > MAX_ALIASED:
            raise _at(alias, f"aliases stand for more than {MAX_ALIASED // 10**6} MB", "too-large")
        if isinstance(value, dict | list):
            if depth >= MAX_DEPTH:
                raise _at(alias, _TOO_DEEP, "too-large")
            for part in [*value, *value.values()] if isinstance(value, dict) else value:
                self._charge(alias, part, depth + 1)


def _at(event: Any, message: str, rule: str = "unreadable-yaml") -> Unreadable:
    return Unreadable(event.start_mark.line + 1, message, rule)
