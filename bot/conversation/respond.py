"""One job from start to finish: check who asks, run the command, deliver the reply."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from bot.adapters.github.api import GitHubError
from bot.adapters.github.checks import Check, latest_check, publish_check
from bot.adapters.github.remote import marker
from bot.adapters.github.reviews import post_review, resolve_thread
from bot.commands.arguments import Arguments
from bot.commands.catalogue import COMMANDS
from bot.commands.conversation import Conversation
from bot.commands.help import help_for
from bot.commands.host import Host
from bot.commands.outcome import Outcome, Refused
from bot.commands.start import start
from bot.conversation.cancel import Line, cancel, unless_cancelled
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob, Job, SummaryJob
from bot.conversation.journal import Checkpointed
from bot.conversation.reply import Reply, reply_to
from bot.conversation.status import StatusComment
from bot.conversation.summary import summarise
from bot.engine.budget import Budget
from bot.engine.refusal import Refusal
from bot.markup import link
from bot.views.markdown import render

log = logging.getLogger(__name__)


Observer = Callable[[Outcome], None]


async def handle(
    job: Job, desk: Desk, line: Line | None = None, observe: Observer = lambda outcome: None
) -> Sequence[Job]:
    """Do a job, and return the jobs that follow from it. If it raises, it is safe to try again."""
    if not isinstance(job, CommandJob):
        return await _summarise(job, desk)
    status = StatusComment(desk.remote, job)

    async def answer() -> Reply:
        try:
            return await unless_cancelled(_run(job, desk, status, line, observe), job, desk, line)
        except Refusal as refusal:
            if _is_outage(refusal):
                raise
            return Reply(render(Refused(refusal.message, refusal.findings), desk.place()))
        except Exception:  # whatever went wrong, the person is owed an answer
            log.exception("The command failed")
            return Reply(_apology(job, desk))

    try:
        reply = await desk.journal.once("reply", Reply, answer)
        await _deliver(reply, job, desk, status)
    except GitHubError as error:
        if error.status != 422:
            raise
        log.exception("GitHub will not take the answer")
        await status.finish(_apology(job, desk))
        return []
    finally:
        status.stop()
    if reply.continue_on is None:
        return []
    return [job.model_copy(update={"number": reply.continue_on, "issue": None})]


async def abandon(job: Job, desk: Desk) -> None:
    """Give up on a job, and leave no comment or required check waiting for it."""
    remote, text = desk.remote, _apology(job, desk)
    if isinstance(job, CommandJob):
        await StatusComment(remote, job).finish(text)
        return
    head = (job.pull or await remote.pull(job.number)).head.sha
    if await latest_check(remote, head) is None:  # a verdict that was reached stands
        await publish_check(remote, job.number, head, Check("neutral", "Not checked", text))


async def _summarise(job: SummaryJob, desk: Desk) -> Sequence[Job]:
    try:
        return await summarise(job, desk)
    except Exception as error:
        if _is_outage(error):
            raise
        log.exception("The summary failed")
    await abandon(job, desk)
    return []


def _is_outage(error: Exception) -> bool:
    return isinstance(error, GitHubError) and error.may_pass


def _apology(job: Job, desk: Desk) -> str:
    message = (
        "Drafthand ran into a fault of its own and stopped. Anything it pushed is on the "
        f"branch. Try again; if it recurs, give the operator this reference: `{job.key}`"
    )
    return render(Refused(message), desk.place())


async def _run(
    job: CommandJob, desk: Desk, status: StatusComment, line: Line | None, observe: Observer
) -> Reply:
    remote = desk.remote
    allowed, pull, today = await asyncio.gather(
        remote.may_write(job.sender),
        asyncio.sleep(0, None) if job.issue else remote.pull(job.number),
        desk.journal.pin("today", datetime.now(UTC).date()),
    )
    if not allowed:
        raise Refusal("Drafthand takes commands only from people with write access here.")
    if job.name == "help" or job.name not in COMMANDS:
        return Reply(render(help_for(job.name), desk.place()))
    if job.name == "cancel":
        return Reply(render(await cancel(job, desk, line), desk.place()))
    branch, config = await desk.open(pull, job.id)
    place = job.issue or pull
    assert place is not None
    model = Budget(Checkpointed(desk.model, desk.journal), desk.max_cost)
    conversation = Conversation(remote, place, job.thread)
    host = Host(job.id, today, config, branch, model, status.progress, conversation)
    arguments = Arguments.from_comment(job.arguments)
    if job.issue and job.name == "generate":
        started = await start(host, arguments, job.issue, branch)
        return Reply(render(started, desk.place()), continue_on=started.number)
    outcome = await COMMANDS[job.name].run(host, arguments)
    observe(outcome)
    return await reply_to(outcome, host, desk.place(branch.tip, branch.spec))


async def _deliver(reply: Reply, job: CommandJob, desk: Desk, status: StatusComment) -> None:
    text = reply.text
    if review := reply.review:
        mark = marker("review", job.origin, job.id)
        try:
            posted = await post_review(
                desk.remote, job.number, review.commit, mark, review.body, review.threads
            )
            text = f"{text} {link('Read the review', posted.html_url)}."
        except Refusal as refusal:
            log.warning("The review goes in the comment instead: %s", refusal)
            text = review.body
    await asyncio.gather(status.finish(text), *(_resolve(desk, each) for each in reply.resolve))


async def _resolve(desk: Desk, thread: str) -> None:
    try:
        await resolve_thread(desk.remote, thread)
    except Refusal as refusal:
        log.warning("A thread stays open: %s", refusal)
