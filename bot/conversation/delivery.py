"""Posting a reply. Every write is safe to repeat, so an interrupted delivery just starts again."""

import asyncio
import logging
from collections.abc import Awaitable
from functools import partial

from bot.adapters.github.models import Comment
from bot.adapters.github.remote import Remote, marker
from bot.adapters.github.reviews import place_review, post_review, resolve_thread, unresolve_thread
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob
from bot.conversation.reply import Reply, ReviewPost
from bot.conversation.status import StatusComment
from bot.conversation.threads import Reopening
from bot.engine.refusal import Refusal
from bot.markup import link

log = logging.getLogger(__name__)

_LAG_SECONDS = 2  # GitHub adds a pushed commit to its pull request a little later


async def deliver(reply: Reply, job: CommandJob, desk: Desk, status: StatusComment) -> None:
    remote, text = desk.remote, reply.text
    if reply.review:
        try:
            posted = await _review(reply.review, job, remote)
            text = f"{text} {link('Read the review', posted.html_url)}."
        except Refusal as refusal:
            text = f"{desk.explain(refusal)}\n\n{reply.review.body}"
    for index, patch in enumerate(reply.patches):
        posted = await remote.comment(job.number, marker("patch", job.origin, job.id, index), patch)
        if index == 0:
            text = f"{text}\n\n{link('Go to the patch', posted.html_url)}."
    await asyncio.gather(
        status.finish(text),
        *(_if_possible(resolve_thread(remote, thread)) for thread in reply.resolve),
        *(_if_possible(_reopen(thread, job, remote)) for thread in reply.reopen),
    )


async def _review(review: ReviewPost, job: CommandJob, remote: Remote) -> Comment:
    post = remote, job.number, marker("review", job.origin, job.id), review.body
    place = partial(place_review, *post, review.commit, review.threads)
    if posted := await place():
        return posted
    pull = await remote.pull(job.number)
    if pull.state != "open" and pull.head.sha != review.commit:
        raise Refusal(
            f"This pull request was {'merged' if pull.merged_at else 'closed'} while Drafthand "
            f"worked, and does not hold `{review.commit[:7]}`, which is on `{pull.head.ref}`. "
            "To propose that work, open a pull request from that branch."
        )
    if pull.head.sha != review.commit:
        await asyncio.sleep(_LAG_SECONDS)
    return await place() or await post_review(*post)  # its body says all that the threads would


async def _reopen(thread: Reopening, job: CommandJob, remote: Remote) -> None:
    mark = marker("again", job.origin, job.id, thread.first_comment)
    await remote.reply(job.number, thread.first_comment, mark, thread.body)
    await unresolve_thread(remote, thread.thread)


async def _if_possible(change: Awaitable[None]) -> None:
    try:
        await change
    except Refusal as refusal:
        log.warning("A thread is left as it is: %s", refusal)
