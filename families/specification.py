"""A specification: the source files in one folder, read as families and items."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from families.document import Document
from families.entries import Entry
from families.registry import FAMILIES
from families.schema import Family, Ref

Files = Mapping[str, bytes]
Changes = Mapping[str, bytes | None]
"""New contents by path. None deletes the file."""

_Family = TypeVar("_Family", bound=Family)


class Specification:
    """A view of `files`. A family is read when first needed; other files are carried along."""

    def __init__(self, files: Files, folder: str = "specifications") -> None:
        self.files = files
        self.folder = folder
        self.intent_path = f"{folder}/intent.md"
        sources = sorted(filter(self._family_in, files))
        self.documents: Mapping[str, Document] = {
            family: Document(family, paths[0], files[paths[0]], *paths[1:2])
            for family in FAMILIES
            if (paths := [path for path in sources if self._family_in(path) == family])
        }

    @property
    def intent(self) -> str | None:
        """The creator's own words, if there are any."""
        content = self.files.get(self.intent_path)
        return None if content is None else content.decode(json.detect_encoding(content), "replace")

    def path_of(self, family: str) -> str:
        """The family's file, or the one it would be written to."""
        document = self.documents.get(family)
        return document.path if document else f"{self.folder}/{family}.yaml"

    def is_source(self, path: str) -> bool:
        return path == self.intent_path or bool(self._family_in(path))

    def get(self, family: type[_Family]) -> _Family | None:
        """A family's value. None if it is absent or unreadable."""
        document = self.documents.get(family.family)
        return document.value if document and isinstance(document.value, family) else None

    def changed(self, changes: Changes) -> "Specification":
        """The specification after some changes. Families they leave alone are not read again."""
        merged = {**self.files, **changes}
        files = {path: content for path, content in merged.items() if content is not None}
        after = Specification(files, self.folder)
        after.documents = {
            family: self.documents[family] if self.documents.get(family) == document else document
            for family, document in after.documents.items()
        }
        return after

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        """Every item of the readable families, by id. If an id is repeated, the first has it."""
        entries: dict[str, Entry] = {}
        for document in self.documents.values():
            for entry in document.entries:
                entries.setdefault(entry.id, entry)
        return entries

    def targets(self, ref: Ref) -> list[Entry]:
        """The items that a link field may name."""
        wanted = {tuple(section.split(".")) for section in ref.sections}
        return [
            entry
            for family in ref.families or self.documents
            if family in self.documents
            for entry in self.documents[family].entries
            if not wanted or (family, entry.section) in wanted
        ]

    def citing(self, id: str) -> Sequence[Entry]:
        """The items that link to an id, whether or not anything has that id."""
        return self._citations.get(id, ())

    def locate(self, id: str) -> tuple[str, int]:
        """The file and line where an item starts."""
        entry = self.entries[id]
        document = self.documents[entry.family]
        return document.path, document.line(entry.path)

    def entry_at(self, file: str, line: int) -> Entry | None:
        """The innermost item that a line belongs to."""
        for document in self.documents.values():
            if document.path == file:
                location = document.line.location_at(line)
                around = [e for e in document.entries if e.path == location[: len(e.path)]]
                return max(around, key=lambda entry: len(entry.path), default=None)
        return None

    @cached_property
    def _citations(self) -> Mapping[str, Sequence[Entry]]:
        citations: dict[str, list[Entry]] = {}
        for document in self.documents.values():
            for entry in document.entries:
                for link in entry.links:
                    citations.setdefault(link, []).append(entry)
        return citations

    def _family_in(self, path: str) -> str | None:
        """Capitals do not matter: on many disks, writing brief.yaml would replace Brief.yaml."""
        folder, _, name = path.rpartition("/")
        family, _, suffix = name.lower().partition(".")
        found = folder == self.folder and family in FAMILIES and suffix in ("yaml", "yml")
        return family if found else None
