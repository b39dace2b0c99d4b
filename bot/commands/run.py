"""A run: one playbook's draft, landed as one commit or not at all."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.adapters.workspace import Proposal, Uncommitted
from bot.commands.host import Host
from bot.commands.patch import patch_for
from bot.engine.commits import PLAYBOOK, RUN, describe
from bot.engine.drafting import Draft
from bot.engine.landing import land
from bot.engine.refusal import Refusal
from bot.engine.trace import Trace
from families.changes import Difference, compare
from families.findings import Finding
from families.merge import Conflict
from families.specification import Specification


@dataclass(frozen=True)
class Run:
    id: str
    playbook: str
    state: Literal["landed", "unchanged", "failed", "skipped"]
    trace: Trace = field(default_factory=Trace)
    commit: str | None = None
    """None too when a terminal command leaves the commit to the person."""
    difference: Difference | None = None
    conflicts: Sequence[Conflict] = ()
    reason: str = ""
    findings: Sequence[Finding] = ()
    patch: str = ""
    """Work that was paid for and could not land."""

    @property
    def ok(self) -> bool:
        return self.state in ("landed", "unchanged")


def run_id(host: Host, playbook: str) -> str:
    return f"{playbook}-{host.command_id}"


async def land_draft(
    host: Host, draft: Draft, *, verb: str = "", unlanded: Sequence[Draft] = ()
) -> Run:
    """`verb` opens the commit's subject. `unlanded` are earlier drafts that became patches."""
    name = draft.playbook.name
    run = Run(run_id(host, name), name, "failed", draft.trace)
    if draft.failure:
        return replace(run, reason=draft.failure)
    try:
        run, commit = await host.workspace.land(
            lambda current: asyncio.to_thread(_proposal, run, draft, verb, current)
        )
    except Refusal as refusal:
        paid_and_lost = draft.trace.answers and not isinstance(refusal, Uncommitted)
        patch = patch_for(draft, unlanded) if paid_and_lost else ""
        return replace(run, reason=refusal.message, findings=refusal.findings, patch=patch)
    return replace(run, commit=commit)


def _proposal(run: Run, draft: Draft, verb: str, current: Specification) -> Proposal[Run]:
    landing = land(draft, current)
    difference = compare(current, landing.after)
    outputs = draft.playbook.outputs
    usual = "Revise" if any(output in current.documents for output in outputs) else "Draft"
    return Proposal(
        replace(
            run,
            state="landed" if landing.changes else "unchanged",
            difference=difference,
            conflicts=landing.conflicts,
        ),
        landing.changes,
        subject=f"{verb or usual} the {', '.join(outputs)}",
        body=describe(difference),
        trailers=[(RUN, run.id), (PLAYBOOK, run.playbook)],
    )
