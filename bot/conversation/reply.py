"""An outcome, turned into exactly what will be posted. That is saved first, then delivered."""

import asyncio
import logging
from dataclasses import dataclass, replace

from bot.adapters.github.models import PullRequest
from bot.adapters.github.reviews import NewThread
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.reconsider import Reconsidered
from bot.commands.review import Review
from bot.commands.undo import Undone
from bot.conversation.threads import Reopening, raised_threads, settled_threads, undone_threads
from bot.engine.refusal import Refusal
from bot.views.markdown import render
from bot.views.patches import patch_comments
from bot.views.place import Place

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReviewPost:
    commit: str
    body: str
    threads: tuple[NewThread, ...] = ()


@dataclass(frozen=True)
class Reply:
    text: str
    review: ReviewPost | None = None
    resolve: tuple[str, ...] = ()
    reopen: tuple[Reopening, ...] = ()
    patches: tuple[str, ...] = ()
    """Comments that hold the drafts that could not land."""
    continue_on: int | None = None
    """The pull request in which to run the command next."""


async def reply_to(outcome: Outcome, host: Host, place: Place) -> Reply:
    reply = Reply(render(outcome, place))
    if not isinstance(host.github.place, PullRequest):
        return reply
    if isinstance(outcome, Review) and (outcome.landed or not outcome.runs):
        review = ReviewPost(await host.workspace.head(), reply.text)
        reply = Reply(render(outcome, place, "done"), review)
    if isinstance(outcome, Review):
        reply = replace(reply, patches=tuple(patch_comments(outcome.runs, place)))
    try:
        return await _with_threads(reply, outcome, host, place)
    except Refusal as refusal:  # the work is done, and the reply must still say so
        log.warning("The threads are left as they are: %s", refusal)
        return reply


async def _with_threads(reply: Reply, outcome: Outcome, host: Host, place: Place) -> Reply:
    github = host.github
    if isinstance(outcome, Reconsidered) and outcome.judgment.overall == "pass":
        thread = await github.thread()
        return replace(reply, resolve=(thread.id,) if thread else ())
    if isinstance(outcome, Undone) and outcome.commit:
        if not (threads := await github.latest_threads()):
            return reply
        after = host.workspace.spec
        before = await host.workspace.git.version(after, f"{outcome.commit}^")
        gone, back = await asyncio.to_thread(undone_threads, threads, before, after, place)
        return replace(reply, resolve=gone, reopen=back)
    if not (isinstance(outcome, Review) and reply.review):
        return reply
    threads = await github.latest_threads()
    fixed_all = github.thread_id is None and any(run.playbook == "fix" for run in outcome.runs)
    addressed = await github.threads() if fixed_all else []
    new, again = await raised_threads(outcome, threads, host.workspace, place)
    settled = settled_threads(outcome, threads, addressed, host.workspace.spec, place.trigger)
    return replace(reply, review=replace(reply.review, threads=new), resolve=settled, reopen=again)
