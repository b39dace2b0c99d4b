"""The checkout a person stands in, as a workspace."""

import os
from collections.abc import Collection
from pathlib import Path

from bot.adapters.disk import read_files, write_files
from bot.adapters.git.merging import Merge
from bot.adapters.git.repository import Git, GitError
from bot.adapters.workspace import Propose, T, Uncommitted
from bot.engine.refusal import Refusal
from families.specification import Files, Specification

_USUAL_BASES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


class Checkout:
    def __init__(self, root: Path, folder: str, command_id: str, *, commits: bool) -> None:
        self.root = root
        self.git = Git(root)
        self.spec = Specification(read_files(root, [folder]), folder)
        self._command_id = command_id
        self._commits = commits

    async def head(self) -> str:
        if head := await self._resolve("HEAD"):
            return head
        raise Refusal("This repository has no commit yet.")

    async def base(self, name: str | None = None) -> str:
        await self.head()  # with no commit at all, say that
        for candidate in [name] if name else _USUAL_BASES:
            if tip := await self._resolve(candidate):
                return tip
        raise Refusal(f"There is no branch {name or 'main'} here. Name the base branch.")

    async def own_revisions(self) -> list[str]:
        """On the default branch, that is its whole history."""
        head = await self.head()
        current, default = [
            await self.git.text("symbolic-ref", "-q", "--short", ref, allow=(0, 1))
            for ref in ("HEAD", "refs/remotes/origin/HEAD")
        ]
        defaults = [default.removeprefix("origin/")] if default else ["main", "master"]
        if current in defaults:
            return [head]
        places = "refs/heads", "refs/remotes/origin"
        return ["--ignore-missing", head, *(f"^{at}/{name}" for at in places for name in defaults)]

    async def read(self, paths: Collection[str], suffixes: tuple[str, ...]) -> Files:
        return read_files(self.root, paths, suffixes)

    async def ignored(self, paths: Collection[str]) -> set[str]:
        if not (paths and any((top / ".git").exists() for top in (self.root, *self.root.parents))):
            return set()
        matched = await self.git.run(
            *("check-ignore", "--no-index", "--stdin", "-z"),  # or a submodule is fatal
            stdin=os.fsencode("\0".join(f"./{path}" for path in paths)),
            environment={"GIT_LITERAL_PATHSPECS": "0"},
            allow=(0, 1),
        )
        tracked = os.fsdecode(await self.git.run("ls-files", "-z")).split("\0") if matched else []
        return {name[2:] for name in os.fsdecode(matched).split("\0")} - {"", *tracked}

    async def require_writable(self) -> None:
        """A run's commit must hold that run alone, or undoing it would take hand edits with it."""
        if self._commits and await self._uncommitted():
            folder = self.spec.folder
            if not await self._resolve("HEAD"):  # git has no copy to go back to
                raise Refusal(f"This repository has no commit yet. Commit {folder} first.")
            raise Refusal(
                f"{folder} has uncommitted changes. Commit them, or discard them with: "
                f"git restore --staged --worktree -- {folder}; git clean -fd -- {folder}"
            )

    async def land(self, propose: Propose[T]) -> tuple[T, str | None]:
        folder = self.spec.folder
        files = read_files(self.root, [folder])  # the person may have been editing meanwhile
        if files != self.spec.files:
            self.spec = Specification(files, folder)
        commits = self._commits and not await self._uncommitted()
        proposal = await propose(self.spec)
        if proposal.merge:
            await self.git.refuse_links(proposal.merge.tree, proposal.changes)
            await self._begin(proposal.merge)
            self.spec = await self.git.version(self.spec, proposal.merge.tree)
        write_files(self.root, proposal.changes)
        self.spec = self.spec.changed(proposal.changes)
        if not (commits and proposal.needs_commit):
            return proposal.result, None
        # Whatever else the person has staged stays out of the commit. A merge starts with nothing.
        only = () if proposal.merge else ("--only", "--allow-empty", "--", *proposal.changes)
        message = proposal.message(self._command_id).encode()
        try:
            await self.git.run("add", "--", *proposal.changes)
            await self.git.run("commit", "-F-", *only, stdin=message)
        except GitError as error:
            saved = await self.git.text("rev-parse", "--git-path", "DRAFTHAND_MSG")
            (self.root / saved).write_bytes(message)
            raise Uncommitted(
                "The files are written, but git did not commit them. Mend that, then commit with "
                f"`git commit -F {saved}`, so that `runs` and `undo` know of it. Git said: {error}"
            ) from error
        return proposal.result, await self.head()

    async def _begin(self, merge: Merge) -> None:
        """Leave the checkout as `git merge --no-commit` would, with the merge's tree in it."""
        check_out = "-m", "-u", "HEAD", merge.tree
        try:
            await self.git.run("update-index", "-q", "--refresh", allow=(0, 1))
            await self.git.run("read-tree", "--dry-run", *check_out)
            await self.git.run(
                *("merge", "--strategy=ours", "--no-ff", "--no-commit", "--no-autostash"),
                merge.other,
            )
            await self.git.run("read-tree", *check_out)
        except GitError as error:
            raise Refusal(
                f"Nothing was merged. Commit or stash your changes first. Git said: {error}"
            ) from error

    async def _uncommitted(self) -> bool:
        self._require_repository()
        return bool(await self.git.text("status", "--porcelain", "-uall", "--", self.spec.folder))

    async def _resolve(self, name: str) -> str:
        self._require_repository()
        return await self.git.text(
            "rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}", allow=(0, 1)
        )

    def _require_repository(self) -> None:
        if not (self.root / ".git").exists():
            raise Refusal(
                f"This command needs git, and {self.root} is not a repository's top. For a "
                "specification in a subfolder, set `folder` in .github/drafthand.yml at the top."
            )
