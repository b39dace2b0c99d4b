"""Running a command from a comment: check who asks, open the branch, and word the outcome."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime

from bot.adapters.github.models import Issue, PullRequest
from bot.commands.arguments import Arguments
from bot.commands.catalogue import COMMANDS
from bot.commands.conversation import Conversation
from bot.commands.help import help_for
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.start import start
from bot.conversation.cancel import Line, cancel
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob
from bot.conversation.journal import Checkpointed
from bot.conversation.reply import Reply, reply_to
from bot.engine.budget import Budget
from bot.engine.refusal import Refusal
from bot.views.markdown import render

Observer = Callable[[Outcome], None]


async def perform(
    job: CommandJob,
    desk: Desk,
    line: Line | None,
    progress: Callable[[str], None],
    observe: Observer,
) -> Reply:
    allowed, subject, today = await asyncio.gather(
        desk.remote.may_write(job.sender),
        _subject(job, desk),
        desk.journal.pin("today", datetime.now(UTC).date()),
    )
    if not allowed:
        raise Refusal("Drafthand takes commands only from people with write access here.")
    if job.name == "help" or job.name not in COMMANDS:
        return Reply(render(help_for(job.name), desk.place()))
    if job.name == "cancel":
        return Reply(render(await cancel(job, desk, line), desk.place()))

    branch, config = await desk.open(subject if isinstance(subject, PullRequest) else None, job.id)
    model = Budget(Checkpointed(desk.model, desk.journal), desk.max_cost)
    conversation = Conversation(desk.remote, subject, job.thread)
    host = Host(job.id, today, config, branch, model, progress, conversation)
    arguments = Arguments.from_comment(job.arguments)
    if job.issue and job.name == "generate":
        started = await start(host, arguments, job.issue, branch)
        return Reply(render(started, desk.place()), continue_on=started.number)
    outcome = await COMMANDS[job.name].run(host, arguments)
    observe(outcome)
    return await reply_to(outcome, host, desk.place(branch.tip, branch.spec))


async def _subject(job: CommandJob, desk: Desk) -> Issue | PullRequest:
    """A pull request is read afresh, since the job may have waited long in its line."""
    return job.issue or await desk.remote.pull(job.number)
