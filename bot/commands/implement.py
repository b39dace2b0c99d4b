"""`implement`: have a coding agent build some requirements, and commit only what builds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.adapters.coding.bounds import Bounds
from bot.adapters.coding.trees import FileChange, compare
from bot.adapters.coding.worktree import Worktree
from bot.adapters.git.repository import Git, GitError
from bot.commands.arguments import Arguments
from bot.commands.attempts import Effort, attempt, coding_of
from bot.commands.host import Host
from bot.commands.mentions import tests_naming
from bot.commands.outcome import Outcome
from bot.commands.selection import select
from bot.engine.commits import Trailer, commit_message
from bot.engine.config import Config
from bot.engine.refusal import Refusal
from bot.pages.handoff import Selection
from bot.pages.text import shorten
from families.specification import Specification


@dataclass(frozen=True)
class RunsElsewhere(Outcome):
    """The hosted service's whole answer: it runs nothing from a repository."""

    words: Sequence[str]


@dataclass(frozen=True)
class Implemented(Outcome):
    requirements: Sequence[str]
    changes: Sequence[FileChange]
    effort: Effort
    criteria: Mapping[str, Sequence[str]]
    """The test files that name each criterion."""
    commit: str | None = None

    @property
    def ok(self) -> bool:
        return self.commit is not None

    def stopped(self, problem: str) -> "Implemented":
        return replace(self, effort=replace(self.effort, problem=problem))


@dataclass(frozen=True)
class Commission:
    """What is to be built, and within what bounds."""

    selection: Selection
    config: Config
    bounds: Bounds

    @classmethod
    def read(cls, spec: Specification, config: Config, arguments: Arguments) -> "Commission":
        words = [word for word in arguments.values() if word.strip(",")]
        if not words:
            raise Refusal("Name a release, or the ids of some requirements, to implement.")
        return cls(select(spec, words), config, Bounds(coding_of(config).paths, config.folder))

    async def assess(self, effort: Effort, git: Git, start: str, tree: str) -> Implemented:
        """The work in `tree` may be committed if the outcome's effort has no problem."""
        changes, strays = await compare(git, start, tree, self.bounds)
        if strays:
            raise Refusal(f"The work changes `{strays[0]}`, which it may not. None is committed.")
        criteria = await tests_naming(self.selection, git, tree)
        outcome = Implemented(self.selection.ids, changes, effort, criteria)
        if not effort.built:
            return outcome.stopped(effort.problem or "The build did not pass.")
        return outcome if changes else outcome.stopped("The agent changed no file that it may.")

    def message(self, *trailers: Trailer) -> str:
        body = [f"- {each.id}: {shorten(each.label)}" for each in self.selection.requirements]
        return commit_message(shorten(f"Implement {self.selection.title}", 72), body, trailers)


async def run(host: Host, arguments: Arguments) -> Implemented | RunsElsewhere:
    if host.conversation is not None:
        return RunsElsewhere(arguments.words[:10])
    git, start = host.workspace.git, await host.workspace.head()
    commission = Commission.read(host.workspace.spec, host.config, arguments)
    worktree = await Worktree.open(git, start, commission.bounds)
    effort = await attempt(commission.selection, host.config, worktree, host.progress)
    outcome = await commission.assess(effort, git, start, worktree.tree)
    if outcome.effort.problem:
        return outcome
    try:
        return replace(outcome, commit=await worktree.commit(commission.message()))
    except GitError as error:
        return outcome.stopped(f"The build passed, but git did not commit: {error}")
