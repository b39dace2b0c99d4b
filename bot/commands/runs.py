"""`runs`: this branch's runs, and whether each still stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.adapters.workspace import Workspace
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.commits import RUN, UNDO
from bot.engine.refusal import Refusal
from bot.engine.undo import PastRun, State, past_runs


@dataclass(frozen=True)
class Row:
    id: str
    playbook: str
    time: datetime
    files: Sequence[str]
    commit: str
    state: State


@dataclass(frozen=True)
class Runs(Outcome):
    runs: Sequence[Row]
    """Newest first."""


async def run(host: Host, arguments: Arguments) -> Runs:
    arguments.values()
    return Runs([_row(run) for run in await read_runs(host.workspace)])


async def read_runs(workspace: Workspace) -> list[PastRun]:
    git, is_source = workspace.git, workspace.spec.is_source
    ours = "--basic-regexp", f"--grep=^{RUN}: ", f"--grep=^{UNDO}: "
    commits = await git.log(*ours, *await workspace.own_revisions())
    if any(not commit.parents for commit in commits) and await git.is_shallow():
        # Such a run would seem to have created every file, and undoing it would delete them all.
        raise Refusal(
            "This clone is too shallow to show what its runs changed. "
            "Run `git fetch --unshallow`, and try again."
        )
    edits = {
        commit: {path: edit for path, edit in files.items() if is_source(path)}
        for commit, files in (await git.edits_by(each.sha for each in commits)).items()
    }
    return past_runs(commits, edits)


def _row(run: PastRun) -> Row:
    time = run.commit.time.astimezone(UTC)
    return Row(run.id, run.playbook, time, sorted(run.edits), run.commit.sha, run.state)
