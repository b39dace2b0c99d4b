"""New YAML: conventional to look at, and read the same way by every YAML reader."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from families.layout import shift
from families.schema import Record
from families.structure import filled

_WIDTH = 100
_UNPRINTABLE = (
    r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
    r"\u202a-\u202e\u2066-\u2069"  # direction controls, which can make a diff lie
)
# What YAML 1.1 or 1.2 takes for a boolean, a null, a number, a time, a date or a special key.
_TYPED = re.compile(
    r"y|n|yes|no|true|false|on|off|null|~|=|<<|[-+]?\.(inf|nan)|[-+]?0[xob][0-9a-f_]+"
    r"|[-+]?[0-9._][0-9._:]*(e[-+]?[0-9]+)?|[0-9]{4}-[0-9]+-[0-9]+([t ]+[0-9]+:.*)?|",
    re.IGNORECASE,
)
_SYNTAX = re.compile(
    rf"""^[\s,\[\]{{}}#&*!|>'"%@`]|^(-+|[?:])( |$)|: | #|[\s:]$|[\t\n{_UNPRINTABLE}]"""
)
_FLOW_SYNTAX = re.compile(r"[,\[\]{}:?]")
_NOT_LITERAL = re.compile(rf"^\s|[ \t]\n|[ \t]\Z|\n\n\Z|[{_UNPRINTABLE}]")
_ESCAPED = re.compile(rf'["\\\t\n{_UNPRINTABLE}]')
_ESCAPES = {'"': r"\"", "\\": r"\\", "\t": r"\t", "\n": r"\n"}


@lru_cache(maxsize=256, typed=True)  # keys and choices recur in every item
def scalar(value: object, *, in_flow: bool = False) -> str:
    """Text, a number or a date on one line, quoted only if some reader would misread it."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    if _TYPED.fullmatch(value) or _SYNTAX.search(value) or (in_flow and _FLOW_SYNTAX.search(value)):
        escaped = _ESCAPED.sub(lambda m: _ESCAPES.get(m[0], rf"\u{ord(m[0]):04X}"), value)
        return f'"{escaped}"'
    return value


@dataclass(frozen=True)
class Style:
    """How a file indents its lists. New entries follow it."""

    offset: int = 2
    dash: str = "- "

    @classmethod
    def of(cls, text: str) -> "Style":
        first_list = re.search(
            r"(?m)^( *)\w+:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*+\1( *)(- +)\w", text
        )
        return cls(len(first_list[2]), first_list[3]) if first_list else cls()

    def entry(self, opener: str, value: object, *, one_line: bool = False) -> str:
        """The lines of `opener`, an indented `key:` or `-`, followed by `value`."""
        indent = len(opener) - len(opener.lstrip(" "))
        in_list = opener.endswith("-")
        if isinstance(value, Record | Mapping):
            inner = indent + (len(self.dash) if in_list else self.offset or 2)
            lines = self._fields(value, " " * inner)
            if in_list and lines:
                return opener + lines[len(opener) :]
            return f"{opener}\n{lines}" if lines else f"{opener} {{}}\n"
        if isinstance(value, tuple | list):
            line = _flow_list(opener, value, one_line)
            dash = " " * (indent + (2 if in_list else self.offset)) + "-"
            return line or f"{opener}\n" + "".join(self.entry(dash, each) for each in value)
        if isinstance(value, str) and "\n" in value and not _NOT_LITERAL.search(value):
            header = "|" if value.endswith("\n") else "|-"
            return f"{opener} {header}\n" + shift(value.removesuffix("\n") + "\n", indent + 2)
        return f"{opener} {scalar(value)}".rstrip(" ") + "\n"

    def _fields(self, value: Record | Mapping[str, object], margin: str) -> str:
        fields = filled(value) if isinstance(value, Record) else value
        return "".join(self.entry(f"{margin}{scalar(key)}:", each) for key, each in fields.items())


def _flow_list(
    opener: str, values: tuple[object, ...] | list[object], one_line: bool
) -> str | None:
    """Words and ids go on one line while they fit. Sentences read better one to a line."""
    if not all(isinstance(value, str) and (one_line or " " not in value) for value in values):
        return None
    line = f"{opener} [{', '.join(scalar(value, in_flow=True) for value in values)}]\n"
    return line if one_line or len(line) <= _WIDTH + 1 else None
