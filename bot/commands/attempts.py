"""A coding agent's attempts at a hand-off, each followed by the repository's own build."""

import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec

from bot.adapters.coding.permissions import Permission
from bot.adapters.coding.processes import Build, run_build
from bot.adapters.coding.worktree import Worktree
from bot.adapters.git.repository import GitError
from bot.engine.config import Coding, Config
from bot.engine.refusal import Refusal
from bot.pages.handoff import Selection, handoff

_TASK = """\
Implement the requirements below in this repository, with tests.

- Change only paths that match: {paths}. Never change {reserved}. Add no symbolic link.
  Anything else that you change is taken back before the build runs.
- When you finish, the build runs: {build}. Your work is committed for you if it passes.
  Do not commit, push or switch branches.
- In each test, name the id of the acceptance criterion that it checks.
- Nobody can answer a question. Take the most reasonable reading, and carry on.

{handoff}"""
_REPAIR = """\
The build ({build}) {ending}. Correct the cause, and do not weaken the tests.
{set_aside}
Its output:

{output}"""


@dataclass(frozen=True)
class Effort:
    permissions: tuple[Permission, ...] = ()
    builds: tuple[Build, ...] = ()
    set_aside: dict[str, str] = field(default_factory=dict)
    leavings: dict[str, str] = field(default_factory=dict)
    problem: str = ""
    """What stopped the work, if anything did."""

    @property
    def built(self) -> bool:
        return not self.problem and bool(self.builds) and self.builds[-1].status == 0


def coding_of(config: Config) -> Coding:
    if config.coding is None:
        raise Refusal(
            "Name a coding agent and a build in `.github/drafthand.yml` first, like this: "
            "`coding: {agent: [my-agent, --acp], build: [make, test], paths: [src, tests]}`."
        )
    return config.coding


async def attempt(
    selection: Selection, config: Config, worktree: Worktree, progress: Callable[[str], None]
) -> Effort:
    """However it ends, the work is left in `worktree`, staged and not committed."""
    coding = coding_of(config)
    if find_spec("acp") is None:
        raise Refusal(
            "`implement` needs an optional extra. In Drafthand's own folder, run "
            "`pip install '.[implement]'`. In a workflow, give the action `extra: implement`."
        )
    from bot.adapters.coding.agent import agent_session
    from bot.adapters.coding.client import Client

    client = Client(worktree.git.path, worktree.bounds, progress)
    builds: list[Build] = []
    problem = ""
    try:
        async with agent_session(coding.agent, worktree.git.path, client) as ask:
            prompt = _task(selection, coding, worktree)
            for number in range(1, config.attempts + 1):
                progress(f"Attempt {number} of {config.attempts}")
                await ask(prompt)
                builds.append(await _build(coding, worktree, progress))
                if builds[-1].status == 0:
                    break
                prompt = _repair(builds[-1], coding, worktree)
    except GitError as error:
        problem = f"What the agent changed could not be read. Git said: {error}"
    except Refusal as refusal:
        problem = refusal.message
        with suppress(Refusal, GitError):
            await worktree.collect()
    permissions = tuple(dict.fromkeys(client.permissions))
    return Effort(permissions, tuple(builds), worktree.set_aside, worktree.leavings, problem)


async def _build(coding: Coding, worktree: Worktree, progress: Callable[[str], None]) -> Build:
    await worktree.collect()
    progress(f"Building with {shlex.join(coding.build)}")
    build = await run_build(coding.build, worktree.git.path)
    await worktree.discard_leavings()
    return build


def _task(selection: Selection, coding: Coding, worktree: Worktree) -> str:
    return _TASK.format(
        paths=", ".join(worktree.bounds.globs),
        reserved=" or ".join(f"{folder}/" for folder in worktree.bounds.reserved),
        build=shlex.join(coding.build),
        handoff=handoff(selection),
    )


def _repair(build: Build, coding: Coding, worktree: Worktree) -> str:
    strays = ", ".join(sorted(worktree.set_aside)[:50])
    return _REPAIR.format(
        build=shlex.join(coding.build),
        ending="ran out of time" if build.status is None else f"failed with status {build.status}",
        set_aside=f"These changes were not allowed, and were taken back: {strays}\n" * bool(strays),
        output=build.output,
    )
