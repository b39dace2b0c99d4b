"""One family's file: its bytes, and what they mean."""

from dataclasses import dataclass
from functools import cached_property

from families.entries import Entry, Places, entries_in, places_in
from families.findings import Finding
from families.parsing import Lines
from families.reading import read_record
from families.registry import FAMILIES
from families.schema import Family


@dataclass(frozen=True)
class Document:
    """A family's file, read on first use. `twin` is a second file that claims the same family."""

    family: str
    path: str
    content: bytes
    twin: str | None = None

    @property
    def value(self) -> Family | None:
        """None if the file is unreadable, and then `findings` says why."""
        return self._reading[0]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self._reading[1]

    @property
    def line(self) -> Lines:
        """Call it with a location, such as `("goals", 0, "statement")`, for the line."""
        return self._reading[2]

    @cached_property
    def places(self) -> Places:
        return places_in(self.value) if self.value else {}

    @cached_property
    def entries(self) -> list[Entry]:
        """Every item, section by section, even where an id is repeated."""
        return entries_in(self.family, self.places)

    @cached_property
    def _reading(self) -> tuple[Family | None, tuple[Finding, ...], Lines]:
        if self.twin:
            message = f"{self.twin} holds the same family; move its items here and delete it"
            finding = Finding("two-files", "invalid", self.path, 1, None, "", message)
            return None, (finding,), Lines()
        return read_record(FAMILIES[self.family], self.path, self.content)
