"""`check`: the coherence report."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from bot.commands.outcome import Outcome
from families import coherence
from families.specification import Specification

if TYPE_CHECKING:  # the terminal calls `check` directly, and starts twice as fast without these
    from bot.commands.arguments import Arguments
    from bot.commands.host import Host


@dataclass(frozen=True)
class Checked(Outcome, coherence.Report):
    @property
    def ok(self) -> bool:
        return not self.invalid


def check(spec: Specification, today: date) -> Checked:
    return Checked(**vars(coherence.check(spec, today=today)))


async def run(host: Host, arguments: Arguments) -> Checked:
    return check(host.workspace.spec, host.today)
