"""`diff`: what changed since the merge base, what that touches, and what it did to coherence."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import get_args

from bot.adapters.workspace import fork_point
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from families.changes import Difference, compare
from families.coherence import check
from families.findings import Finding, Kind
from families.specification import Specification


@dataclass(frozen=True, kw_only=True)
class Comparison(Outcome, Difference):
    introduced: Sequence[Finding]
    """Worst first."""
    fixed: Sequence[Finding]
    older: Sequence[Finding]


async def run(host: Host, arguments: Arguments) -> Comparison:
    workspace = host.workspace
    start = await fork_point(workspace, arguments.value())
    before = await workspace.git.version(workspace.spec, start)
    return await asyncio.to_thread(comparison, before, workspace.spec, host.today)


def comparison(before: Specification, after: Specification, today: date) -> Comparison:
    then, now = (check(spec, today=today).findings for spec in (before, after))
    known, remaining = {finding.key for finding in then}, {finding.key for finding in now}
    # A file that cannot be read hides its findings, and those of its neighbours. It fixes none.
    readable = all(document.value for document in after.documents.values())
    introduced = [finding for finding in now if finding.key not in known]
    return Comparison(
        **vars(compare(before, after)),
        introduced=sorted(introduced, key=lambda finding: get_args(Kind).index(finding.kind)),
        fixed=[finding for finding in then if finding.key not in remaining and readable],
        older=[finding for finding in now if finding.key in known],
    )
