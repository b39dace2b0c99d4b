"""One file of a repository's configuration, and the mistakes found in it."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Generic, TypeVar

from bot.engine.refusal import Refusal
from families.findings import Finding, Location, path_text
from families.reading import read_record
from families.schema import Record

MAX_FILE_BYTES = 64_000

R = TypeVar("R", bound=Record)


class ConfigError(Refusal):
    def __init__(self, findings: Iterable[Finding]) -> None:
        super().__init__(
            "Drafthand's configuration cannot be used. Correct it, then try again.",
            sorted(findings, key=lambda finding: (finding.file, finding.line)),
        )


class ConfigFile(Generic[R]):
    """`value` is None if the file could not be read. Mistakes collect in the list given."""

    def __init__(self, kind: type[R], path: str, content: bytes, mistakes: list[Finding]) -> None:
        self.path = path
        self.value: R | None = None
        self._mistakes = mistakes
        if len(content) > MAX_FILE_BYTES:
            mistakes.append(mistake(path, f"the file is over {MAX_FILE_BYTES:,} bytes; shorten it"))
        else:
            self.value, findings, self._line = read_record(kind, path, content)
            mistakes.extend(findings)

    def report(self, where: Location, message: str) -> None:
        self._mistakes.append(mistake(self.path, message, self._line(where), path_text(where)))

    def check_names(
        self, field: str, names: Sequence[str], noun: str, known: Collection[str]
    ) -> None:
        for index, name in enumerate(names):
            if name not in known:
                self.report((field, index), unknown(noun, name, known))
            elif name in names[:index]:
                self.report((field, index), f'"{name}" is listed twice; remove one')


def mistake(file: str, message: str, line: int = 1, path: str = "") -> Finding:
    return Finding("configuration", "invalid", file, line, None, path, message)


def unknown(noun: str, name: str, known: Collection[str]) -> str:
    if "," in name:
        return f'no {noun} "{name}"; write several as a list: [{name}]'
    if close := get_close_matches(name.lower(), known, n=1):
        return f'no {noun} "{name}"; did you mean "{close[0]}"?'
    return f'no {noun} "{name}"; ' + (f"use one of {', '.join(known)}" if known else "remove it")
