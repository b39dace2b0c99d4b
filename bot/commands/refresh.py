"""`refresh`: recompute the derived files after hand edits."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.adapters.workspace import Proposal
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.gate import gate
from families.specification import Specification


@dataclass(frozen=True)
class Refreshed(Outcome):
    files: Sequence[str]
    commit: str | None
    unreadable: Sequence[str]


async def run(host: Host, arguments: Arguments) -> Refreshed:
    await host.workspace.require_writable()
    files, commit = await host.workspace.land(_recompute)
    documents = host.workspace.spec.documents.values()
    return Refreshed(files, commit, [each.path for each in documents if each.value is None])


async def _recompute(spec: Specification) -> Proposal[Sequence[str]]:
    changes = await asyncio.to_thread(gate, spec, {})
    return Proposal(list(changes), changes, "Refresh the specification's pages")
