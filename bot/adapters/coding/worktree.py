"""The checkout that an agent works in. What it did is read from git, never from what it says."""

from dataclasses import dataclass, field

from bot.adapters.coding.bounds import Bounds
from bot.adapters.coding.processes import withheld
from bot.adapters.coding.trees import compare, name_list, names_in, readable
from bot.adapters.git.repository import Git
from bot.engine.refusal import Refusal

_FROM_INPUT = "--pathspec-from-file=-", "--pathspec-file-nul"


@dataclass
class Worktree:
    git: Git
    bounds: Bounds
    start: str
    branch: str
    ignored: tuple[str, ...]
    """What git ignored at the start. It stays a person's own even if .gitignore is changed."""
    tree: str
    """The work so far: the start, with the changes that are within bounds."""
    set_aside: dict[str, str] = field(default_factory=dict)
    """Each path whose change was out of bounds, and a tree that still has the change."""
    leavings: dict[str, str] = field(default_factory=dict)
    """The same, for what changed during a build."""

    @classmethod
    async def open(cls, git: Git, start: str, bounds: Bounds) -> "Worktree":
        if await git.text("status", "--porcelain", "--untracked-files=normal"):
            raise Refusal(
                "This checkout has uncommitted changes, which could not be told from the agent's. "
                "Commit them, or put them away with `git stash --include-untracked`."
            )
        status = names_in(await git.run("status", "-z", "-unormal", "--ignored=matching"))
        ignored = tuple(entry.removeprefix("!! ").rstrip("/") + "/" for entry in status)
        return cls(git, bounds, start, await _branch(git), ignored, tree=start)

    async def collect(self) -> None:
        """Keep the changes within bounds, and take back the rest so that no build sees them."""
        handled: set[str] = set()
        while not handled.issuperset(strays := await self._take_back_strays()):
            handled.update(strays)  # taking back a .gitignore can bring more files to light
        if stuck := await self._unstaged():
            raise Refusal(
                f"`{readable(stuck[0])}` is a submodule or a repository of its own, so the "
                "changes in it can be neither committed nor taken back."
            )

    async def discard_leavings(self) -> None:
        """Take back what a build wrote, so that it never passes for the agent's work."""
        snapshot = await self._snapshot()
        self.leavings |= dict.fromkeys(await self.git.changed(self.tree, snapshot), snapshot)
        await self.git.run("read-tree", "--reset", "-u", self.tree)

    async def commit(self, message: str) -> str:
        blanks = dict.fromkeys(withheld(), "")  # a hook may run what the agent wrote
        await self.git.run("commit", "-F-", stdin=message.encode(), environment=blanks)
        return await self.git.text("rev-parse", "HEAD")

    async def _take_back_strays(self) -> list[str]:
        snapshot = kept = await self._snapshot()
        _, strays = await compare(self.git, self.start, snapshot, self.bounds)
        if strays:
            await self.git.run("reset", "-q", self.start, *_FROM_INPUT, stdin=name_list(strays))
            kept = await self.git.text("write-tree")
            await self.git.run("read-tree", "--reset", snapshot)
            await self.git.run("read-tree", "--reset", "-u", kept)
            self.set_aside |= dict.fromkeys(map(readable, strays), snapshot)
        self.tree = kept
        return strays

    async def _snapshot(self) -> str:
        """Stage every change, as a tree. Commits made meanwhile become changes again."""
        if await _branch(self.git) != self.branch:
            raise Refusal(
                "The checkout was moved to another branch, so the agent's work was not read. "
                "It is left as it is."
            )
        await self.git.run("reset", "-q", self.start, "--")
        if files := [path for path in await self._unstaged() if not path.endswith("/")]:
            await self.git.run("add", "--all", "--force", *_FROM_INPUT, stdin=name_list(files))
        return await self.git.text("write-tree")

    async def _unstaged(self) -> list[str]:
        status = names_in(await self.git.run("status", "-z", "-uall", "--no-renames"))
        paths = [entry[3:] for entry in status if entry[1] != " "]
        return [path for path in paths if not f"{path}/".startswith(self.ignored)]


async def _branch(git: Git) -> str:
    return await git.text("symbolic-ref", "--quiet", "HEAD", allow=(0, 1))
