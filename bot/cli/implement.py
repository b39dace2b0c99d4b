"""`implement` in GitHub Actions. One job runs the agent and cannot write; the other commits."""

import asyncio
import json
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import DirectoryPath, Field, TypeAdapter, ValidationError

from bot.adapters.coding.transfer import as_patch, check_out, patched_tree
from bot.adapters.coding.worktree import Worktree
from bot.adapters.git.branch import Branch
from bot.adapters.git.repository import Git, GitError
from bot.adapters.workspace import PushRefused
from bot.cli.action import summarise_pushes
from bot.cli.environment import from_environment
from bot.cli.runner import Runner
from bot.commands.arguments import Arguments
from bot.commands.attempts import Effort, attempt
from bot.commands.implement import Commission, Implemented
from bot.commands.outcome import Outcome, Refused
from bot.conversation.desk import Desk
from bot.conversation.jobs import CommandJob
from bot.conversation.status import StatusComment
from bot.engine.commits import COMMAND
from bot.engine.refusal import Refusal
from bot.markup import one_line
from bot.views.markdown import render

_REPORT, _PATCH = "report.json", "changes.patch"
_LARGEST_FILE = 20_000_000  # bytes
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD")


class ImplementRunner(Runner):
    workspace: DirectoryPath = Field(alias="GITHUB_WORKSPACE")
    temporary: DirectoryPath = Field(alias="RUNNER_TEMP")

    @property
    def artifact(self) -> Path:
        """The folder that the workflow carries from the first job to the second."""
        return self.temporary / "drafthand-implement"


@dataclass(frozen=True)
class Report:
    """What the build job says of its patch. The agent could have written any of it."""

    start: str
    effort: Effort


def run_job(name: str) -> int:
    runner = from_environment(ImplementRunner)
    job = runner.job()
    if not (isinstance(job, CommandJob) and job.name == "implement"):
        return 0  # the words were in the comment, but not as its command
    done = asyncio.run((_build if name == "build" else _commit)(job, runner))
    return 0 if done else 1


async def _admit(job: CommandJob, desk: Desk) -> tuple[Branch, Commission]:
    """Each job asks GitHub for itself, before it touches the pull request's code."""
    if not await desk.remote.may_write(job.sender):
        raise Refusal("Drafthand takes commands only from people with write access here.")
    pull = None if job.issue else await desk.remote.pull(job.number)
    if pull and pull.from_fork:
        raise Refusal(
            "`implement` runs a pull request's code beside your secrets, so it refuses forks. If "
            "you trust this one, push its branch to this repository and ask in that pull request."
        )
    if obstacle := desk.obstacle(pull):
        raise Refusal(obstacle)
    branch, config = await desk.open(pull, job.id)
    return branch, Commission.read(branch.spec, config, Arguments.from_comment(job.arguments))


async def _build(job: CommandJob, runner: ImplementRunner) -> bool:
    git, patch = Git(runner.workspace), b""
    async with runner.desk(job) as desk:
        branch, commission = await _admit(job, desk)
        try:
            await check_out(desk.clone, branch.tip, git)
            worktree = await Worktree.open(git, branch.tip, commission.bounds)
            effort = await attempt(commission.selection, commission.config, worktree, _log)
            patch = await as_patch(git, branch.tip, worktree.tree)
        except Refusal as refusal:
            effort = Effort(problem=refusal.message)
    report = _without_secrets(TypeAdapter(Report).dump_json(Report(branch.tip, effort)).decode())
    runner.artifact.mkdir(exist_ok=True)
    (runner.artifact / _REPORT).write_text(report, encoding="utf-8")
    (runner.artifact / _PATCH).write_bytes(patch)
    _log(effort.problem or f"The build {'passed' if effort.built else 'did not pass'}.")
    return effort.built


async def _commit(job: CommandJob, runner: ImplementRunner) -> bool:
    outcome: Outcome
    async with runner.desk(job) as desk:
        try:
            branch, commission = await _admit(job, desk)
            outcome = await _land(runner.artifact, branch, commission)
            place = desk.place(branch.tip, branch.spec)
        except Refusal as refusal:
            outcome, place = Refused(refusal.message, refusal.findings), desk.place()
        await StatusComment(desk.remote, job).finish(render(outcome, place))
        if outcome.ok and not runner.pushes_start_workflows:
            await summarise_pushes(job, desk)
    return outcome.ok


async def _land(artifact: Path, branch: Branch, commission: Commission) -> Implemented:
    report, patch = _read(artifact)
    clone, start = branch.clone, branch.tip
    if report.start != start:
        raise Refusal(
            "The branch has moved since the agent started, so its build shows nothing about it "
            "now, and nothing was committed. Ask again, or take the patch from the run's artifact."
        )
    tree = await patched_tree(clone, start, patch) if patch else start
    outcome = await commission.assess(report.effort, clone, start, tree)
    if outcome.effort.problem:
        return outcome
    message = commission.message((COMMAND, branch.command_id))
    commit = await clone.commit([start], {}, message, branch.author, tree)
    try:
        await clone.push(commit, branch.name, expected=start)
    except (GitError, PushRefused) as error:
        if await branch.base(branch.name) != commit:  # otherwise only the answer was lost
            return outcome.stopped(f"GitHub would not take the push. {error}")
    return replace(outcome, commit=commit)


def _read(artifact: Path) -> tuple[Report, bytes]:
    report, patch = artifact / _REPORT, artifact / _PATCH
    try:
        if max(report.stat().st_size, patch.stat().st_size) > _LARGEST_FILE:
            raise Refusal(f"The agent's work is over {_LARGEST_FILE:,} bytes, too much to commit.")
        return TypeAdapter(Report).validate_json(report.read_bytes()), patch.read_bytes()
    except (OSError, ValidationError) as error:
        raise Refusal(
            "The build job left no usable result, so nothing was committed. Its log says why."
        ) from error


def _without_secrets(report: str) -> str:
    """GitHub masks secrets in logs, but this goes into an artifact and a comment."""
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value) >= 12:
            report = report.replace(json.dumps(value, ensure_ascii=False)[1:-1], "***")
    return report


def _log(step: str) -> None:
    """A line that began with the agent's words could be a command to the runner."""
    print(f"Drafthand: {one_line(_without_secrets(step))}", flush=True)
