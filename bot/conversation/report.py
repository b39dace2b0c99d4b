"""Keeping each pull request's summary comment and check run up to date, unasked."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.adapters.git.clone import BranchGone
from bot.adapters.github.api import GitHubError
from bot.adapters.github.checks import Check, publish_check
from bot.adapters.github.models import Comment, PullRequest
from bot.adapters.github.remote import marker
from bot.conversation.desk import Desk, Tips
from bot.conversation.jobs import Job, SummaryJob
from bot.conversation.overlap import find_overlaps, neighbours
from bot.conversation.summary import Summary, check_for, folder_of, not_checked, summary_of
from bot.engine.refusal import Refusal

_MARK = marker("summary")
_SETTLE_SECONDS = 0.4  # lets a burst of pushes end, so that only its last is reported
_MOST_NEIGHBOURS = 10


async def report(job: SummaryJob, desk: Desk) -> Sequence[Job]:
    """Returns a job for each other pull request whose summary this puts out of date."""
    pull = job.pull or await desk.remote.pull(job.number)
    if job.cause == "pushed" and job.sender != desk.remote.bot.login:
        await asyncio.sleep(_SETTLE_SECONDS)
    others: Iterable[int] = ()
    with suppress(BranchGone):
        others = await (_closed(pull, desk) if job.cause == "closed" else _update(job, pull, desk))
    if job.cause == "overlap":
        return []
    return [
        job.model_copy(update={"number": number, "cause": "overlap", "pull": None})
        for number in list(dict.fromkeys(others))[:_MOST_NEIGHBOURS]
    ]


async def _update(job: SummaryJob, pull: PullRequest, desk: Desk) -> list[int]:
    """Returns the pull requests that this one overlaps, or did until now."""

    async def publish(commit: str, check: Check) -> None:
        if job.cause != "overlap":  # nothing was pushed here, so its verdict stands
            check = check if desk.buttons else replace(check, buttons=())
            await publish_check(desk.remote, pull.number, commit, check)

    try:
        if (tips := await _current(job, pull, desk)) is None:
            return []
        summary, comment = await asyncio.gather(
            summary_of(pull, tips, desk), desk.remote.find_comment(pull.number, _MARK)
        )
    except (BranchGone, GitHubError):  # neither is a verdict on the files
        raise
    except Refusal as refusal:
        await publish(pull.head.sha, not_checked(refusal, desk))
        return []
    named = _named_in(comment)
    # Overlap is slower to find, so it follows as an update, unless a notice would flicker.
    if named or job.cause == "overlap":
        await publish(tips.head, check_for(summary))
    else:
        _, comment = await asyncio.gather(
            publish(tips.head, check_for(summary)), _post(summary, comment, pull, desk)
        )
    overlaps = []
    if summary:
        overlaps = await find_overlaps(pull, tips.base, summary.comparison, summary.paths, desk)
    await _post(summary and replace(summary, overlaps=overlaps), comment, pull, desk)
    return [*named, *(overlap.pull.number for overlap in overlaps)]


async def _closed(pull: PullRequest, desk: Desk) -> list[int]:
    """Those that it overlapped and, after a merge, those that it leaves behind."""
    named = _named_in(await desk.remote.find_comment(pull.number, _MARK))
    if not pull.merged_at:
        return named
    git, tips = desk.clone, await desk.fetch(pull)
    fork_point = await git.merge_base(tips.base, tips.head)
    paths = await git.changed(fork_point, tips.head, [await folder_of(tips, desk)])
    return [*named, *(other.number for other in await neighbours(pull, tips.base, paths, desk))]


async def _current(job: SummaryJob, pull: PullRequest, desk: Desk) -> Tips | None:
    """None if the event is out of date. Whatever came after it has a job of its own."""
    if pull.state != "open":
        return None
    tips = await desk.fetch(pull)
    if job.pull and tips.head != pull.head.sha:
        if not pull.from_fork or (await desk.remote.pull(pull.number)).head.sha != pull.head.sha:
            return None
        await desk.clone.fetch({f"heads/{pull.number}": pull.head.sha})  # GitHub's ref lags
        tips = replace(tips, head=pull.head.sha)
    is_merged = await desk.clone.contains(tips.base, tips.head)
    return None if is_merged else tips


async def _post(
    summary: Summary | None, comment: Comment | None, pull: PullRequest, desk: Desk
) -> Comment | None:
    if comment is None:
        if summary is None or (summary.reviewed and not (summary.overlaps or summary.behind)):
            return None
        return await desk.remote.comment(pull.number, _MARK, _text(summary))
    if comment.body != _MARK + (text := _text(summary)):
        await desk.remote.edit("issues", comment.id, _MARK, text)
    return comment.model_copy(update={"body": _MARK + text})


def _text(summary: Summary | None) -> str:
    if summary is None:
        return "Nothing to report: this pull request now leaves the specification as it is."
    numbers = [overlap.pull.number for overlap in summary.overlaps[:_MOST_NEIGHBOURS]]
    return (marker("overlaps", *numbers) if numbers else "") + summary.text


def _named_in(comment: Comment | None) -> list[int]:
    """The pull requests that a summary says it overlaps."""
    found = comment and re.search(r"<!-- drafthand overlaps ([\d ]+) -->", comment.body)
    return [int(number) for number in found[1].split()] if found else []
