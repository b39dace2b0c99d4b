"""What a command returns. Each kind has a template of the same name in `bot/views/templates`."""

from collections.abc import Sequence
from dataclasses import dataclass

from families.findings import Finding


@dataclass(frozen=True)
class Outcome:
    @property
    def ok(self) -> bool:
        """False makes a terminal command exit with 1."""
        return True


@dataclass(frozen=True)
class Refused(Outcome):
    message: str
    findings: Sequence[Finding] = ()

    @property
    def ok(self) -> bool:
        return False
