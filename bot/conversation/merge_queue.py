"""The check on a merge queue's commit. Two valid pull requests can merge into an invalid file."""

from dataclasses import replace

from bot.adapters.git.clone import BranchGone
from bot.adapters.github.api import GitHubError
from bot.adapters.github.checks import publish_check
from bot.conversation.desk import Desk, Tips
from bot.conversation.jobs import MergeGroupJob
from bot.conversation.summary import check_for, not_checked, summary_of
from bot.engine.refusal import Refusal


async def check_group(job: MergeGroupJob, desk: Desk) -> None:
    default = f"refs/heads/{desk.remote.repository.default_branch}"
    refs = {"default": default, "queue/base": job.base, "queue/head": job.ref}
    try:
        check = check_for(await summary_of(None, Tips(*await desk.clone.fetch(refs)), desk))
    except BranchGone:  # the queue has dropped this group
        return
    except GitHubError:  # no verdict on the files
        raise
    except Refusal as refusal:
        check = not_checked(refusal, desk)
    await publish_check(desk.remote, job.number, job.head, replace(check, buttons=()))
