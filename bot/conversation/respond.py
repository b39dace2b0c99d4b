"""One job from start to finish. However it goes, someone who is waiting gets an answer."""

import logging
from collections.abc import Coroutine, Sequence
from typing import Any

from bot.adapters.github.api import GitHubError
from bot.adapters.github.checks import latest_check, publish_check
from bot.conversation.cancel import Line, unless_cancelled
from bot.conversation.delivery import deliver
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob, Job, MergeGroupJob, SummaryJob
from bot.conversation.merge_queue import check_group
from bot.conversation.perform import Observer, perform
from bot.conversation.reply import Reply
from bot.conversation.report import report
from bot.conversation.status import StatusComment
from bot.conversation.summary import not_checked
from bot.engine.refusal import Refusal

log = logging.getLogger(__name__)


async def handle(
    job: Job, desk: Desk, line: Line | None = None, observe: Observer = lambda outcome: None
) -> Sequence[Job]:
    """Do a job, and return the jobs that follow from it. If it raises, it is safe to try again."""
    if not isinstance(job, CommandJob):
        return await _report(job, desk)
    status = StatusComment(desk.remote, job)

    def answer() -> Coroutine[Any, Any, Reply]:
        command = perform(job, desk, line, status.progress, observe)
        return _or_why_not(unless_cancelled(command, job, desk, line), job, desk)

    try:
        reply = await desk.journal.once("reply", Reply, answer)
        await deliver(reply, job, desk, status)
    except GitHubError as error:
        if error.status != 422:
            raise
        log.exception("GitHub will not take the answer")
        await status.finish(desk.explain(_fault(job)))
        return []
    finally:
        status.stop()
    return [] if reply.continue_on is None else [job.continued_on(reply.continue_on)]


async def look_over(job: SummaryJob | MergeGroupJob, desk: Desk) -> Sequence[Job]:
    """Do a job that no one asked for. Unlike `handle`, this keeps no failure to itself."""
    if isinstance(job, SummaryJob):
        return await report(job, desk)
    await check_group(job, desk)
    return []


async def abandon(job: Job, desk: Desk) -> None:
    """Give up on a job, and leave no comment or required check waiting for it."""
    remote = desk.remote
    if isinstance(job, CommandJob):
        await StatusComment(remote, job).finish(desk.explain(_fault(job)))
        return
    if isinstance(job, MergeGroupJob):
        head = job.head
    else:
        head = (job.pull or await remote.pull(job.number)).head.sha
    if await latest_check(remote, head) is None:  # a verdict that was reached stands
        await publish_check(remote, job.number, head, not_checked(_fault(job), desk))


async def _or_why_not(command: Coroutine[Any, Any, Reply], job: Job, desk: Desk) -> Reply:
    try:
        return await command
    except Refusal as refusal:
        if _is_outage(refusal):
            raise
        return Reply(desk.explain(refusal))
    except Exception:  # whatever went wrong, the person is owed an answer
        log.exception("The command failed")
        return Reply(desk.explain(_fault(job)))


async def _report(job: SummaryJob | MergeGroupJob, desk: Desk) -> Sequence[Job]:
    try:
        return await look_over(job, desk)
    except Exception as error:
        if _is_outage(error):
            raise
        log.exception("The summary failed")
    await abandon(job, desk)
    return []


def _is_outage(error: Exception) -> bool:
    return isinstance(error, GitHubError) and error.may_pass


def _fault(job: Job) -> Refusal:
    return Refusal(
        "Drafthand ran into a fault of its own and stopped. Anything it pushed is on the "
        f"branch. Try again; if it recurs, give the operator this reference: `{job.key}`"
    )
