"""A branch on GitHub as a workspace. Every push is leased on the head that was read."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.adapters.git.clone import BranchGone, Clone, Unsigned, persistently
from bot.adapters.git.repository import Git, GitError
from bot.adapters.github.api import GitHubError
from bot.adapters.github.signing import Signer
from bot.adapters.workspace import Proposal, Propose, PushRefused, T
from bot.engine.commits import COMMAND, RUN
from bot.engine.refusal import Refusal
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
    signer: Signer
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
        ref = f"refs/heads/{name}"
        if not await self.clone.text("check-ref-format", "--normalize", ref, allow=(0, 1)):
            raise BranchGone(name)
        [tip] = await self.clone.fetch({"named": ref})
        return tip

    async def own_revisions(self) -> list[str]:
        return [f"{self.base_tip}..{self.tip}"]

    async def read(self, paths: Collection[str], suffixes: tuple[str, ...]) -> Files:
        return await self.clone.read(self.tip, paths, suffixes)

    async def ignored(self, paths: Collection[str]) -> set[str]:
        return set()  # all that a branch holds is committed

    async def offshoot(self, prefix: str, start: str) -> "Branch":
        """A new branch, named after this command. Its first landing creates it."""
        spec = await self.clone.version(self.spec, start)
        name = prefix + self.command_id
        return replace(
            self, name=name, tip=start, base_tip=start, spec=spec, obstacle=None, exists=False
        )

    async def require_writable(self) -> None:
        if self.obstacle:
            raise PushRefused(self.obstacle)

    async def land(self, propose: Propose[T]) -> tuple[T, str | None]:
        await self.require_writable()
        try:
            return await persistently()(self._try_landing, propose)
        except GitError as error:
            raise PushRefused(
                f"GitHub would not take the push. Try again later. Git said: {error}"
            ) from error

    async def _try_landing(self, propose: Propose[T]) -> tuple[T, str | None]:
        proposal = await propose(self.spec)
        if not proposal.needs_commit:
            return proposal.result, None
        read = self.tip
        try:
            self.tip = await self._publish(proposal)
        except (GitError, GitHubError) as error:
            if not await self._catch_up(proposal):
                if self.tip == read:
                    raise
                raise GitError("the branch keeps moving") from error
        else:
            self.spec = self.spec.changed(proposal.changes)
            if proposal.merge:
                self.spec = await self.clone.version(self.spec, self.tip)
        self.exists = True
        return proposal.result, self.tip

    async def _publish(self, proposal: Proposal[T]) -> str:
        if not await self.signer.is_required():
            try:
                return await self._push(proposal)
            except Unsigned:
                self.signer.required = True
        return await self._commit_signed(proposal)

    async def _push(self, proposal: Proposal[T]) -> str:
        merge, message = proposal.merge, proposal.message(self.command_id)
        parents, tree = ([self.tip, merge.other], merge.tree) if merge else ([self.tip], None)
        commit = await self.clone.commit(parents, proposal.changes, message, self.author, tree)
        expected = self.tip if self.exists else ""
        await self.clone.push(commit, self.name, expected, merges=merge is not None)
        return commit

    async def _commit_signed(self, proposal: Proposal[T]) -> str:
        if proposal.merge:
            raise PushRefused(
                "This repository demands signed commits, and GitHub will not sign a merge for "
                "Drafthand, so nothing was pushed. Check this branch out, run `drafthand sync` "
                "there, where git signs with your key, and push."
            )
        await self.clone.refuse_links(self.tip, proposal.changes)
        if not self.exists:
            await self.clone.push(self.tip, self.name, expected="")
            self.exists = True
        message = proposal.message(self.command_id)
        commit = await self.signer.commit(self.name, self.tip, proposal.changes, message)
        await self.clone.fetch({"signed": commit})
        return commit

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
        except Refusal as refusal:
            raise PushRefused(
                "GitHub stopped answering during the push, so the commit may or may not have "
                f"landed. Look at the branch before you try again. {refusal}"
            ) from refusal
        identity = self.command_id, dict(proposal.trailers).get(RUN)
        ours = [
            commit.sha
            for commit in await self.clone.log(f"{self.tip}..{tip}")
            if (commit.trailer(COMMAND), commit.trailer(RUN)) == identity
        ]
        self.tip, self.exists = ours[-1] if ours else tip, True
        self.spec = await self.clone.version(self.spec, self.tip)
        return bool(ours)
