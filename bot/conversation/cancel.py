"""`cancel`: one job asks another to stop, and that one says how far it got."""

import asyncio
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from bot.adapters.git.clone import BranchGone
from bot.commands.outcome import Outcome
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob
from bot.conversation.reply import Reply
from bot.engine.commits import COMMAND, Commit
from bot.engine.refusal import Refusal
from bot.views.markdown import render


class Line(Protocol):
    """The queue of one issue or pull request, as a job in it sees it."""

    @property
    def cancelled_by(self) -> asyncio.Future[str]:
        """Resolves to a login when somebody cancels this job."""

    async def commands(self) -> Sequence[CommandJob]:
        """Those that are unfinished and not yet cancelled, in order."""

    async def cancel(self, key: str, by: str) -> None: ...


@dataclass(frozen=True)
class Cancelled(Outcome):
    command: str | None


@dataclass(frozen=True)
class Stopped(Outcome):
    by: str
    landed: Sequence[Commit]


async def cancel(job: CommandJob, desk: Desk, line: Line | None) -> Cancelled:
    if line is None:
        raise Refusal("Here each command is a workflow run. Cancel it on the Actions tab.")
    # A `cancel` that is delivered late, or resumed, must not stop a later command.
    earlier = [
        (other.key, other.name)
        for other in await line.commands()
        if other.origin != job.origin or int(other.id) < int(job.id)
    ]
    for key, name in await desk.journal.pin("target", earlier[:1]):
        await line.cancel(key, job.sender)
        return Cancelled(name)
    return Cancelled(None)


async def unless_cancelled(
    command: Coroutine[Any, Any, Reply], job: CommandJob, desk: Desk, line: Line | None
) -> Reply:
    """Run a command. Only `cancel` gets a reply here: a shutdown passes straight through."""
    if line is None:
        return await command
    running = asyncio.create_task(command)
    try:
        if not line.cancelled_by.done():
            rivals: list[asyncio.Future[Any]] = [running, line.cancelled_by]
            await asyncio.wait(rivals, return_when=asyncio.FIRST_COMPLETED)
    finally:
        running.cancel()
        await asyncio.wait([running])
    if not running.cancelled():
        return running.result()
    stopped = Stopped(line.cancelled_by.result(), await _landed(job, desk))
    return Reply(render(stopped, desk.place()))


async def _landed(job: CommandJob, desk: Desk) -> list[Commit]:
    """Read from the branch, since a push may have been under way."""
    if job.issue is None:
        with suppress(BranchGone):
            tips = await desk.fetch(await desk.remote.pull(job.number))
            commits = await desk.clone.log(f"{tips.base}..{tips.head}")
            return [commit for commit in reversed(commits) if commit.trailer(COMMAND) == job.id]
    return []
