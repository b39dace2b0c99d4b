"""`drafthand action`: do what the event of a GitHub Actions run asks for, as the App would."""

import asyncio
import re
import sys
from argparse import Namespace
from dataclasses import replace

from bot.adapters.disk import YAML
from bot.adapters.github.api import GitHubError
from bot.adapters.github.models import PullRequest
from bot.adapters.github.remote import Remote, marker
from bot.cli.environment import from_environment
from bot.cli.runner import Runner
from bot.commands.start import branch_prefix
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob, Job, SummaryJob
from bot.conversation.respond import handle, look_over
from bot.conversation.status import StatusComment, react
from bot.conversation.summary import check_for, not_checked, summary_of
from bot.engine.commits import COMMAND
from bot.engine.refusal import Refusal
from bot.views.markdown import progress_text

_INTERRUPTED = (
    "This command's workflow run stopped before it had finished. "
    "Anything it pushed is on the branch. Comment again to go on."
)
_READ_ONLY = (
    "Give the workflow write permissions. In a review of a fork's pull request the token is "
    "always read-only, so comment in the conversation instead."
)


def run(options: Namespace) -> int:
    try:
        if options.job != "respond":
            from bot.cli.implement import run_job

            return run_job(options.job)
        asyncio.run(_respond(from_environment(Runner)))
    except Refusal as refusal:
        sys.exit(refusal.message)
    return 0


async def summarise_pushes(job: CommandJob, desk: Desk) -> None:
    """A workflow's own pushes start no workflow, so it does what they would have set off."""
    fields = {"id": job.id, "installation": job.installation, "sender": desk.remote.bot.login}
    for number in await _pushed_to(job, desk):
        summary = SummaryJob(**fields, repository=job.repository, number=number, cause="pushed")
        await _work(summary, desk)


async def _respond(runner: Runner) -> None:
    job = runner.job()
    if job is None:
        return
    async with runner.desk(job) as desk:
        try:
            await (_obey(job, desk, runner) if isinstance(job, CommandJob) else _work(job, desk))
        except GitHubError as error:
            if error.status != 403:
                raise
            if not isinstance(job, SummaryJob) or job.pull is None:
                raise Refusal(f"{error.message} {_READ_ONLY}") from None
            if job.cause != "closed":  # then only other pull requests had news
                await _report_instead(job.pull, desk, runner)


async def _obey(job: CommandJob, desk: Desk, runner: Runner) -> None:
    await react(desk.remote.api, job)
    if await _is_for_another_workflow(job, desk):
        runner.report("`implement` has a workflow of its own, so this one leaves it.")
        return
    # A re-run has none of the first try's answers, so it would pay again and push again.
    if runner.is_rerun and (await _is_answered(job, desk) or await _pushed_to(job, desk)):
        await _leave_no_progress(job, desk)
        runner.report("This command has run already. To run it again, comment again.")
    else:
        await _work(job, desk)
    if not runner.pushes_start_workflows:
        await summarise_pushes(job, desk)


async def _is_for_another_workflow(job: CommandJob, desk: Desk) -> bool:
    """The one for `implement` is optional and hears only the conversation."""
    if (job.name, job.origin) != ("implement", "comment"):
        return False
    default = (await desk.fetch(None)).default
    workflows = await desk.clone.read(default, [".github/workflows"], YAML)
    return any(re.search(rb"\bjob:\W+commit\b", text) for text in workflows.values())


async def _work(job: Job, desk: Desk) -> None:
    """Do a job and, for want of a queue, all that follow from it."""
    if not isinstance(job, CommandJob):
        following = await look_over(job, desk)
    else:
        try:
            following = await handle(job, desk)
        except asyncio.CancelledError:  # GitHub sends SIGINT, and allows a few seconds
            await _leave_no_progress(job, desk)
            raise
    for each in following:
        await _work(each, desk)


async def _report_instead(pull: PullRequest, desk: Desk, runner: Runner) -> None:
    """With a read-only token, as on a fork, the job itself stands in for the check."""
    try:
        tips = replace(await desk.fetch(pull), head=pull.head.sha)
        check = check_for(await summary_of(pull, tips, desk))
    except Refusal as refusal:
        check = not_checked(refusal, desk)
    runner.report(f"## {check.title}\n\n{check.summary}")
    runner.report("This run's token is read-only, so the report is here and not in a comment.")
    if check.conclusion == "failure":
        raise Refusal(f"{check.title}. The job summary has the report.")


async def _pushed_to(job: CommandJob, desk: Desk) -> list[int]:
    """The open pull requests that hold a commit of this command's."""
    numbers = []
    for pull in await desk.remote.open_pulls():
        could_be = pull.number == job.number or pull.head.ref.startswith("drafthand/")
        if could_be and not pull.from_fork:
            tips = await desk.fetch(pull)
            commits = await desk.clone.log(f"{tips.base}..{tips.head}")
            if any(commit.trailer(COMMAND) == job.id for commit in commits):
                numbers.append(pull.number)
    return numbers


async def _answer(job: CommandJob, desk: Desk) -> str | None:
    mark = marker("reply", job.origin, job.id)
    reply = await desk.remote.find_comment(job.number, mark, "pulls" if job.thread else "issues")
    return reply.body.removeprefix(mark) if reply else None


async def _is_answered(job: CommandJob, desk: Desk) -> bool:
    answer = await _answer(job, desk)
    return answer is not None and not answer.startswith(progress_text([]))


async def _leave_no_progress(job: CommandJob, desk: Desk) -> None:
    if not await _is_answered(job, desk):
        remote = Remote(desk.remote.api, job.repository, desk.remote.bot, resumed=True)
        await StatusComment(remote, job).finish(_INTERRUPTED)
    elif job.issue and (pull := await desk.remote.open_pull_from(branch_prefix(job.issue))):
        continued = job.continued_on(pull.number)
        if await _answer(continued, desk):
            await _leave_no_progress(continued, desk)
