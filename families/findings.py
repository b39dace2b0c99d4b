"""A finding: one thing that is wrong or missing, where it is, and what to do about it."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["invalid", "dangling", "gap"]
Location = tuple[str | int, ...]
"""The keys and list positions that lead to a value: `("requirements", 3, "goals", 0)`."""


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    kind: Kind
    file: str
    line: int
    item: str | None
    path: str
    message: str
    deferred: bool = False

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message

    @property
    def key(self) -> tuple[str, ...]:
        """What stays the same when lines move, lists are reordered or the advice changes.

        A message states the fault, then gives any advice after a semicolon.
        """
        field = "".join(character for character in self.path if not character.isdigit())
        return self.rule, self.file, self.item or "", field, self.message.partition("; ")[0]


def path_text(location: Location) -> str:
    """Write a location as `requirements[3].goals[0]`."""
    text = ""
    for step in location:
        text += f"[{step}]" if isinstance(step, int) else f".{step}"
    return text.removeprefix(".")
