"""`export issues`: a milestone for an accepted release, and an issue for each requirement."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import quote

from bot.adapters.git.repository import GitError
from bot.adapters.github.issues import (
    HourlyLimit,
    LeftAlone,
    Milestone,
    Section,
    Tracker,
    tracker_of,
)
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.selection import select
from bot.engine.refusal import Refusal
from bot.markup import inline
from bot.pages.handoff import Selection
from bot.pages.issue import issue_section, rescued, title_of
from bot.pages.text import shorten
from families.requirements import Requirement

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
    rows = []
    async with tracker_of(remote) as tracker:
        objective = inline(shorten(release.objective, 1000))
        milestone = await tracker.milestone(release.id, title_of(release), objective)
        publisher = _Publisher(host, tracker, selection, commit, milestone)
        for done, requirement in enumerate(selection.requirements):
            if done and done % _ISSUES_PER_STEP == 0:
                host.progress(f"Exported {done:,} of {len(selection.requirements):,} requirements")
            rows.append(await publisher.publish(requirement))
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


@dataclass(frozen=True)
class _Publisher:
    host: Host
    tracker: Tracker
    selection: Selection
    commit: str
    milestone: Milestone
    earlier: dict[str, Selection | None] = field(default_factory=dict)
    """Every requirement, by the commit that an earlier export read."""

    async def publish(self, requirement: Requirement) -> Row:
        id = requirement.id
        ticket = self.tracker.tickets.get(id)
        number = ticket.number if ticket else None
        try:
            if ticket is None:
                return Row(id, "opened", (await self.tracker.open(self._new(requirement))).number)
            old = ticket.section()
            new = self._new(requirement, old.text)
            written = new.text if old.text.split() == new.text.split() else await self._written(old)
            if (written, old.title, old.milestone) == (new.text, new.title, new.milestone):
                return Row(id, "unchanged", number)
            typed = rescued(old.text, f"{written}\n{new.text}")
            await self.tracker.update(ticket, new, typed)
        except LeftAlone as reason:
            return Row(id, "skipped", number, str(reason))
        except HourlyLimit:
            return Row(id, "waiting", number)
        notes = {
            "it stays closed": ticket.state == "closed",
            "what was typed in Drafthand's section is now below it": typed,
        }
        return Row(id, "updated", number, "; ".join(note for note in notes if notes[note]))

    def _new(self, requirement: Requirement, before: str = "") -> Section:
        text = self._text(self.selection, requirement, before)
        title, milestone = title_of(requirement), self.milestone.number
        return Section(requirement.id, title, milestone, self.commit, text)

    async def _written(self, old: Section) -> str:
        """The text that we gave a section, from git. Without it, any line may be a person's."""
        if old.commit not in self.earlier:
            self.earlier[old.commit] = None
            with suppress(GitError, Refusal):
                spec = await self.host.workspace.git.version(self.selection.spec, old.commit)
                self.earlier[old.commit] = select(spec, [])
        if (then := self.earlier[old.commit]) and old.requirement in then.ids:
            return self._text(then, then.requirements[then.ids.index(old.requirement)], old.text)
        return ""

    def _text(self, selection: Selection, requirement: Requirement, before: str) -> str:
        path = quote(selection.spec.path_of("requirements"))
        source = f"{self.host.github.remote.repository.html_url}/blob/HEAD/{path}"
        return issue_section(selection, requirement, source, before)
