"""An expected stop, as opposed to a fault in Drafthand."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from families.findings import Finding


class Refusal(Exception):
    """Its message tells a user what happened and what to do next."""

    def __init__(self, message: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.findings = tuple(findings)
