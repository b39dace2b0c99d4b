"""A branch on GitHub as a workspace. Every push is leased on the head that was read."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.adapters.git.clone import BranchGone, Clone, persistently
from bot.adapters.git.repository import Git, GitError
from bot.adapters.workspace import Proposal, Propose, PushRefused, T
from bot.engine.commits import COMMAND, RUN, commit_message
from families.specification import Files, Specification


@dataclass
class Branch:
    clone: Clone
    name: str
    tip: str
    base_tip: str
    spec: Specification
    command_id: str
    author: str
    obstacle: str | None = None
    """Why nothing can be pushed here, if that is known beforehand."""
    exists: bool = True

    @property
    def git(self) -> Git:
        return self.clone

    async def head(self) -> str:
        return self.tip

    async def base(self, name: str | None = None) -> str:
        if name is None:
            return self.base_tip
        [tip] = await self.clone.fetch({"named": f"refs/heads/{name}"})
        return tip

    async def read(self, paths: Collection[str], suffixes: tuple[str, ...]) -> Files:
        return await self.clone.read(self.tip, paths, suffixes)

    async def require_writable(self) -> None:
        if self.obstacle:
            raise PushRefused(self.obstacle)

    async def land(self, propose: Propose[T]) -> tuple[T, str | None]:
        await self.require_writable()
        try:
            return await persistently()(self._try_landing, propose)
        except GitError as error:
            raise PushRefused(f"GitHub would not take the push. Git said: {error}") from error

    async def _try_landing(self, propose: Propose[T]) -> tuple[T, str | None]:
        proposal = await propose(self.spec)
        if not proposal.changes:
            return proposal.result, None
        trailers = [*proposal.trailers, (COMMAND, self.command_id)]
        message = commit_message(proposal.subject, proposal.body, trailers)
        commit = await self.clone.commit([self.tip], proposal.changes, message, self.author)
        try:
            await self.clone.push(commit, self.name, expected=self.tip if self.exists else "")
        except GitError:
            if not await self._catch_up(proposal):
                raise
        else:
            self.tip, self.spec = commit, self.spec.changed(proposal.changes)
        self.exists = True
        return proposal.result, self.tip

    async def _catch_up(self, proposal: Proposal[T]) -> bool:
        """Read the branch again after a failed push, and say whether the proposal is on it.

        It is when only the answer to the push was lost, or when it landed before a restart.
        """
        try:
            tip = await self.base(self.name)
        except BranchGone:
            if self.exists:
                raise
            return False
        identity = self.command_id, dict(proposal.trailers).get(RUN)
        ours = [
            commit.sha
            for commit in await self.clone.log(f"{self.tip}..{tip}")
            if (commit.trailer(COMMAND), commit.trailer(RUN)) == identity
        ]
        self.tip = ours[-1] if ours else tip
        self.spec = await self.clone.specification(self.tip, self.spec.folder)
        return bool(ours)
