"""Which of the files at the paths given are converted, which go to a model, and which are left."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath

from bot.engine.context import MAX_BACKGROUND_BYTES
from bot.engine.importing.conversion import Conversion, convert
from bot.engine.refusal import Refusal
from families.specification import Files

_ENDINGS = (".md", ".markdown", ".mdx", ".txt", ".rst", ".adoc")
SUFFIXES = (*_ENDINGS, *map(str.upper, _ENDINGS))
MAX_BYTES = 5_000_000

_USUAL_NAMES = ("spec.md", "requirements.md")
_USUAL_FORMS = re.compile(r"^#{2,4} Requirement( \d|:)|\*\*FR-\d{3}", re.MULTILINE)
_CHANGE = re.compile(r"(?P<root>(?:.+/)?)(?P<folder>changes(?:/archive)?)/[^/]+/(?P<spec>specs/.+)")


@dataclass
class Sources:
    """Each by path."""

    converted: dict[str, Conversion] = field(default_factory=dict)
    documents: dict[str, str] = field(default_factory=dict)
    """The text of those that need a model."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why each was left."""


def sort_sources(paths: Sequence[str], files: Files, ignored: Set[str] = frozenset()) -> Sources:
    """A model reads a file only if it was named itself, never because it is in a folder."""
    named = {path: _files_at(path, files) for path in paths}
    ignored = ignored - {file for path in ignored & named.keys() for file in named[path]}
    sources = Sources()
    wanted = []
    for file in sorted(files, key=lambda file: (file != capability(file), file)):
        if file in ignored:
            sources.skipped[file] = "git ignores it; name it or its folder to import it"
        elif reason := _reason_to_skip(file, paths):
            sources.skipped[file] = reason
        else:
            wanted.append(file)
    _require_within(MAX_BYTES, wanted, files, "One import takes")
    for file in wanted:
        text = _text(file, files[file])
        conversion = convert(text) if _has_usual_name(file) or _USUAL_FORMS.search(text) else None
        if conversion and conversion.requirements:
            sources.converted[file] = conversion
        elif not text.strip():
            sources.skipped[file] = "it is empty"
        elif file != capability(file):
            sources.skipped[file] = "it adds or modifies no requirement"
        elif file in paths:
            sources.documents[file] = text
        else:
            sources.skipped[file] = "no requirement was recognised; name it to have a model read it"
    _require_within(MAX_BACKGROUND_BYTES, list(sources.documents), files, "A model is given")
    return sources


@lru_cache(maxsize=1024)  # asked of every requirement, for every file
def capability(path: str) -> str:
    """The file that an OpenSpec change amends. Any other file stands for itself."""
    change = _CHANGE.fullmatch(path)
    return change["root"] + change["spec"] if change else path


def _files_at(path: str, files: Files) -> set[str]:
    if found := {file for file in files if PurePosixPath(file).is_relative_to(path)}:
        return found
    raise Refusal(
        f"There is no Markdown or text file at `{path}`. Check the spelling and the "
        f"capitals. Import reads {', '.join(_ENDINGS)} files, and folders of them."
    )


def _reason_to_skip(file: str, paths: Sequence[str]) -> str | None:
    if file in paths:
        return None
    if not _has_usual_name(file) or PurePosixPath(file).parent.name == "checklists":
        return "not a specification; name it to have a model read it"
    if change := _CHANGE.fullmatch(file):
        folder = change["root"] + change["folder"]
        within = (PurePosixPath(path) for path in paths if file.startswith(f"{path}/"))
        if not any(path.is_relative_to(folder) for path in within):
            if folder.endswith("archive"):
                return "an archived change, which the specifications already include"
            return "a proposed change; name its folder to import it"
    return None


def _has_usual_name(file: str) -> bool:
    return PurePosixPath(file).name.lower() in _USUAL_NAMES


def _text(file: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(
            f"`{file}` is not UTF-8 text (line {line}). Save it as UTF-8, then try again."
        ) from None


def _require_within(limit: int, wanted: Sequence[str], files: Files, who: str) -> None:
    if (size := sum(len(files[file]) for file in wanted)) > limit:
        largest = max(wanted, key=lambda file: len(files[file]))
        raise Refusal(
            f"{who} {limit:,} bytes at most, and this is {size:,}. The largest file is "
            f"`{largest}`. Import it in parts."
        )
