"""Where a command reads the specification and lands its changes: a checkout or a branch."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from bot.adapters.git.merging import Merge
from bot.adapters.git.repository import Git
from bot.engine.commits import COMMAND, Trailer, commit_message
from bot.engine.refusal import Refusal
from families.specification import Changes, Files, Specification

T = TypeVar("T")


@dataclass(frozen=True)
class Proposal(Generic[T]):
    """One commit that a command would like to make, and what it will then have to report."""

    result: T
    changes: Changes
    subject: str
    body: Sequence[str] = ()
    trailers: Sequence[Trailer] = ()
    merge: Merge | None = None
    """Makes it a merge commit. `changes` then apply to the merge's tree."""
    even_if_empty: bool = False

    @property
    def needs_commit(self) -> bool:
        return bool(self.changes or self.merge or self.even_if_empty)

    def message(self, command_id: str) -> str:
        return commit_message(self.subject, self.body, [*self.trailers, (COMMAND, command_id)])


Propose = Callable[[Specification], Awaitable[Proposal[T]]]


class PushRefused(Refusal):
    """The work is sound, but the branch will not take it."""


class Uncommitted(Refusal):
    """The files are written, and git would not commit them."""


class Workspace(Protocol):
    spec: Specification

    @property
    def git(self) -> Git: ...

    async def head(self) -> str:
        """The commit that `spec` was read from."""

    async def base(self, name: str | None = None) -> str:
        """The tip of the named branch; by default, of the one this work will be merged into."""

    async def own_revisions(self) -> list[str]:
        """Arguments for `git log` that select this branch's commits, and not its base's."""

    async def read(self, paths: Collection[str], suffixes: tuple[str, ...]) -> Files:
        """Other files of the repository: those at or under `paths`, with one of `suffixes`."""

    async def ignored(self, paths: Collection[str]) -> set[str]:
        """Those of these files and folders that git is told to keep out of the repository."""

    async def require_writable(self) -> None:
        """Refuse now, before anything is spent, if nothing could land here."""

    async def land(self, propose: Propose[T]) -> tuple[T, str | None]:
        """Land what `propose` makes of the latest files; return its result and the commit.

        `propose` is asked again whenever someone else gets there first.
        """


async def fork_point(workspace: Workspace, base: str | None = None) -> str:
    """The commit that this work is compared with."""
    return await workspace.git.merge_base(await workspace.base(base), await workspace.head())
