"""The check on a merge queue's commit. Two valid pull requests can merge into an invalid file."""

from contextlib import suppress
from dataclasses import replace

from bot.adapters.git.clone import BranchGone
from bot.adapters.github.checks import publish_check
from bot.conversation.desk import Desk, Tips
from bot.conversation.jobs import MergeGroupJob
from bot.conversation.summary import check_for, summary_of


async def check_group(job: MergeGroupJob, desk: Desk) -> None:
    default = f"refs/heads/{desk.remote.repository.default_branch}"
    refs = {"default": default, "queue/base": job.base, "queue/head": job.head}
    with suppress(BranchGone):  # the queue has dropped this group
        summary = await summary_of(None, Tips(*await desk.clone.fetch(refs)), desk)
        await publish_check(
            desk.remote, job.number, job.head, replace(check_for(summary), buttons=())
        )
