"""`export issues`: a milestone for an accepted release, and an issue for each requirement."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from bot.adapters.github.issues import (
    Draft,
    HourlyLimit,
    Milestone,
    Tracker,
    Unwritable,
    tracker_of,
)
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.selection import select
from bot.engine.refusal import Refusal
from bot.markup import inline
from bot.pages.handoff import Selection
from bot.pages.issue import issue_section, title_of
from bot.pages.text import shorten

State = Literal["opened", "updated", "unchanged", "skipped", "waiting", "dropped"]

_ISSUES_PER_STEP = 50


@dataclass(frozen=True)
class Row:
    requirement: str
    state: State
    number: int | None = None
    note: str = ""


@dataclass(frozen=True)
class Exported(Outcome):
    release: str
    commit: str
    milestone: Milestone
    issues: Sequence[Row]


async def export_issues(host: Host, words: Sequence[str]) -> Exported:
    remote = host.github.remote
    commit = await host.workspace.base(remote.repository.default_branch)
    selection = await _accepted_release(host, commit, words)
    [release] = selection.releases
    source = (
        f"{remote.repository.html_url}/blob/HEAD/{quote(selection.spec.path_of('requirements'))}"
    )
    rows = []
    async with tracker_of(remote) as tracker:
        objective = inline(shorten(release.objective, 1000))
        milestone = await tracker.milestone(release.id, title_of(release), objective)
        for done, requirement in enumerate(selection.requirements):
            if done and done % _ISSUES_PER_STEP == 0:
                host.progress(f"Exported {done:,} of {len(selection.requirements):,} requirements")
            ticket = tracker.tickets.get(requirement.id)
            text = issue_section(selection, requirement, source, ticket.section if ticket else "")
            draft = Draft(requirement.id, title_of(requirement), milestone.number, text)
            rows.append(await _publish(tracker, draft))
    wanted = set(selection.ids)
    rows += [
        Row(id, "dropped", ticket.number)
        for id, ticket in tracker.tickets.items()
        if id not in wanted and ticket.state == "open" and ticket.milestone == milestone
    ]
    return Exported(release.id, commit, milestone, rows)


async def _accepted_release(host: Host, commit: str, words: Sequence[str]) -> Selection:
    if not words:
        raise Refusal("Name the release to export: `export issues RELEASE`.")
    spec = await host.workspace.git.specification(commit, host.config.folder)
    try:
        selection = select(spec, [" ".join(words)])
    except Refusal as refusal:
        branch = host.github.remote.repository.default_branch
        raise Refusal(
            f"{refusal.message} Issues come only from what has been merged into `{branch}`."
        ) from refusal
    if not selection.releases:
        raise Refusal(
            f"Issues are exported a release at a time, and `{words[0]}` is not a release."
        )
    return selection


async def _publish(tracker: Tracker, draft: Draft) -> Row:
    id = draft.requirement
    ticket = tracker.tickets.get(id)
    number = ticket.number if ticket else None
    try:
        if ticket is None:
            return Row(id, "opened", (await tracker.open(draft)).number)
        if await tracker.update(ticket, draft):
            return Row(id, "updated", number, "it stays closed" * (ticket.state == "closed"))
    except Unwritable as reason:
        return Row(id, "skipped", number, str(reason))
    except HourlyLimit:
        return Row(id, "waiting", number)
    return Row(id, "unchanged", number)
