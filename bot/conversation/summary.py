"""The summary comment and check run that a pull request gets unasked, with no model call."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.adapters.git.clone import BranchGone
from bot.adapters.github.checks import Button, Check, publish_check
from bot.adapters.github.models import Comment, PullRequest
from bot.adapters.github.remote import marker
from bot.commands.diff import Comparison, comparison
from bot.commands.outcome import Refused
from bot.conversation.desk import Desk, Tips
from bot.conversation.jobs import Job, SummaryJob
from bot.conversation.overlap import Overlap, find_overlaps
from bot.engine.config import CONFIG_PATHS, Config, ConfigError
from bot.engine.refusal import Refusal
from bot.pages.derived import derive
from bot.views.markdown import render
from bot.views.place import Place
from families.findings import Finding

log = logging.getLogger(__name__)

_MARK = marker("summary")
_SETTLE_SECONDS = 0.4  # lets a burst of pushes end, so that only its last is reported
_JUDGE = Button("judge", "Judge", "Ask the judge for its verdicts")
_REFRESH = Button("refresh", "Refresh pages", "Recompute the readable pages")
_SYNC = Button("sync", "Sync", "Merge the base branch item by item")


@dataclass(frozen=True)
class Summary:
    comparison: Comparison
    place: Place
    paths: set[str]
    """What the pull request changes, in the specification and the configuration."""
    mistakes: Sequence[Finding]
    behind: bool
    stale: bool
    reviewed: bool
    """Drafthand wrote all of it, and has said all this in its reviews."""
    overlaps: Sequence[Overlap] = ()

    @property
    def text(self) -> str:
        return render(self.comparison, self.place, "summary", summary=self)

    @property
    def failures(self) -> list[Finding]:
        findings = *self.comparison.introduced, *self.comparison.older
        return [
            f for f in (*self.mistakes, *findings) if f.kind == "invalid" and f.file in self.paths
        ]


async def summarise(job: SummaryJob, desk: Desk) -> Sequence[Job]:
    remote = desk.remote
    pull = job.pull or await remote.pull(job.number)
    if job.cause == "pushed" and job.sender != remote.bot.login:
        await asyncio.sleep(_SETTLE_SECONDS)
    try:
        tips = await _current(job, pull, desk)
        if tips is None:
            return []
        summary, comment = await asyncio.gather(
            summary_of(pull, tips, desk), remote.find_comment(pull.number, _MARK)
        )
    except BranchGone:
        return []
    except Refusal as refusal:  # a required check must not be left waiting
        text = render(Refused(refusal.message, refusal.findings), desk.place())
        await publish_check(
            remote, pull.number, pull.head.sha, Check("neutral", "Not checked", text)
        )
        return []
    if job.cause != "overlap":
        check = check_for(summary) if desk.buttons else replace(check_for(summary), buttons=())
        _, comment = await asyncio.gather(
            publish_check(remote, pull.number, tips.head, check),
            _post(summary, comment, pull, desk),
        )
    if summary is None:
        return []
    overlaps = await find_overlaps(pull, tips.base, summary.comparison, summary.paths, desk)
    if overlaps or job.cause == "overlap":
        await _post(replace(summary, overlaps=overlaps), comment, pull, desk)
    if job.cause == "overlap":
        return []
    others = [{"number": o.pull.number, "cause": "overlap", "pull": None} for o in overlaps[:10]]
    return [job.model_copy(update=other) for other in others]


async def _current(job: SummaryJob, pull: PullRequest, desk: Desk) -> Tips | None:
    """None if the head has moved on, since that push has a job of its own."""
    tips = await desk.fetch(pull)
    if pull.state != "open":
        return None
    if job.pull is None or tips.head == pull.head.sha:
        return tips
    if pull.from_fork and (await desk.remote.pull(pull.number)).head.sha == pull.head.sha:
        await desk.clone.fetch({f"heads/{pull.number}": pull.head.sha})  # GitHub's ref lags
        return replace(tips, head=pull.head.sha)
    return None


async def summary_of(pull: PullRequest, tips: Tips, desk: Desk) -> Summary | None:
    """None if the pull request leaves the specification and the configuration alone."""
    git, folder = desk.clone, await _folder(tips, desk)
    fork_point = await git.merge_base(tips.base, tips.head)
    paths = await git.changed(fork_point, tips.head, [folder, *CONFIG_PATHS])
    if not paths:
        return None
    before = await git.specification(fork_point, folder)
    after, on_base, commits, mistakes = await asyncio.gather(
        git.version(before, tips.head),
        git.changed(fork_point, tips.base, [folder]),
        git.log(f"{tips.base}..{tips.head}", paths=[folder, *CONFIG_PATHS]),
        _mistakes(tips.head, desk),
    )
    compared = await asyncio.to_thread(comparison, before, after, datetime.now(UTC).date())
    writable = desk.obstacle(pull) is None
    return Summary(
        compared,
        desk.place(tips.head, after),
        paths,
        mistakes=[mistake for mistake in mistakes if mistake.file in paths],
        behind=writable and bool(on_base & paths),
        stale=writable and bool(await asyncio.to_thread(derive, after)),
        reviewed=all(commit.author == desk.remote.bot.login for commit in commits)
        and not pull.head.ref.startswith("drafthand/revert-"),
    )


async def _folder(tips: Tips, desk: Desk) -> str:
    """If the default branch's configuration is broken, this may be the pull request to mend it."""
    for commit in (tips.default, tips.head):
        with suppress(ConfigError):
            return (await desk.config(commit)).folder
    return Config().folder


async def _mistakes(commit: str, desk: Desk) -> Sequence[Finding]:
    try:
        await desk.config(commit)
    except ConfigError as error:
        return error.findings
    return ()


def check_for(summary: Summary | None) -> Check:
    if summary is None:
        return Check("success", "No change to the specification", "There is nothing to check.")
    failures = summary.failures
    others = [finding for finding in summary.comparison.introduced if finding not in failures[:50]]
    offered = {
        _JUDGE: bool(summary.comparison) and not failures,
        _REFRESH: summary.stale and not failures,
        _SYNC: summary.behind,
    }
    return Check(
        "failure" if failures else "success",
        "A changed file is invalid" if failures else "The changed files are valid",
        summary.text,
        findings=[*failures, *others],
        buttons=[button for button, useful in offered.items() if useful],
    )


async def _post(
    summary: Summary | None, comment: Comment | None, pull: PullRequest, desk: Desk
) -> Comment | None:
    text = summary.text if summary else "This pull request no longer changes the specification."
    if comment is None:
        if summary is None or (summary.reviewed and not (summary.overlaps or summary.behind)):
            return None
        return await desk.remote.comment(pull.number, _MARK, text)
    if comment.body != _MARK + text:
        await desk.remote.edit("issues", comment.id, _MARK, text)
    return comment.model_copy(update={"body": _MARK + text})
