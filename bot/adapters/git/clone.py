"""A bare, partial clone of a GitHub repository: all its commits, and only the files we read."""

import asyncio
import base64
import os
import re
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path

from tenacity import (
    AsyncRetrying,
    retry_if_exception_message,
    retry_if_exception_type,
    stop_after_attempt,
    stop_after_delay,
    wait_random_exponential,
)

from bot.adapters.git.repository import Git, GitError, lines
from bot.adapters.github.tokens import Token
from bot.adapters.workspace import PushRefused
from bot.engine.refusal import Refusal

_FETCH = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--filter=blob:none")
_TOKEN_REJECTED = re.compile("Authentication failed|could not read Username|error: 401")
_UNAVAILABLE = retry_if_exception_message(
    match=r"(?s).*((error:|HTTP) (429|5\d\d)|Failed to connect|Could not resolve|timed out"
    "|Empty reply|Connection reset)"
)
_PUSH_REFUSALS = {
    "GH006": (
        "The branch is protected, so Drafthand cannot push to it. Work in a pull request from "
        "an unprotected branch, or have an administrator let Drafthand push to this one."
    ),
    "`workflows` permission": (
        "The push would change a workflow file, which Drafthand may not do. "
        "Check the branch out, run this command in a terminal, and push."
    ),
    "GH013": (
        "A ruleset of this repository rejects Drafthand's push to this branch. Work on a branch "
        "that it does not cover, or have an administrator add Drafthand to its bypass list."
    ),
    "pre-receive hook declined": (
        "A hook on the server declined Drafthand's push. Ask an administrator what it demands."
    ),
    "Permission to .* denied|Write access .* not granted": (
        "Drafthand may not push here. Grant it write access to contents."
    ),
}

persistently = partial(
    AsyncRetrying,
    retry=retry_if_exception_type(GitError),
    wait=wait_random_exponential(0.1, max=15),
    stop=stop_after_attempt(12),
    reraise=True,
)


class BranchGone(PushRefused):
    def __init__(self, branch: str) -> None:
        super().__init__(
            f"There is no branch `{branch}`. If it was deleted, restore it and ask again: "
            "Drafthand never recreates a branch."
        )


class Unsigned(PushRefused):
    def __init__(self) -> None:
        super().__init__("This repository takes only signed commits here.")


class Clone(Git):
    def __init__(self, path: Path, url: str, token: Token, patience: float = 0) -> None:
        """`patience` is for how many seconds to wait out an outage."""
        super().__init__(path, {"GIT_DIR": str(path), "GIT_CONFIG_GLOBAL": os.devnull})
        self.url = url
        self.patience = patience
        self._token = token
        self._fetching = asyncio.Lock()
        self._prepared = False

    async def fetch(self, refs: Mapping[str, str]) -> list[str]:
        """Fetch each remote ref to the local name it is keyed by; return the tips in order."""
        local = {f"refs/fetched/{name}": remote for name, remote in refs.items()}
        async with self._fetching:
            if not self._prepared:
                await self._prepare()
            await self._download(*_FETCH, "origin", *(f"+{local[ref]}:{ref}" for ref in local))
            return (await self.text("rev-parse", *local)).split()

    async def lines_in_diff(self, before: str, after: str, path: str) -> set[int]:
        await self.obtain([entry.oid for entry in (await self.entries(before, [path])).values()])
        return await super().lines_in_diff(before, after, path)

    async def obtain(self, oids: Collection[str]) -> None:
        """Download in one request the objects we lack. Left alone, git asks for each in turn."""
        if not oids:
            return
        # Of the commands that can tell, only this one starts no download of its own.
        present = await self.run(
            *("rev-list", "--objects", "--no-walk", "--missing=allow-any", "--ignore-missing"),
            "--stdin",
            stdin=lines(oids),
        )
        if missing := set(oids) - set(present.decode(errors="replace").split()):
            await self._download(
                *("-c", "fetch.negotiationAlgorithm=noop", *_FETCH, "--no-auto-maintenance"),
                *("--stdin", "origin"),
                stdin=lines(missing),
            )

    async def push(self, commit: str, branch: str, expected: str, *, merges: bool = False) -> None:
        """Move `branch` to `commit`, if it is still at `expected` (empty: if it does not exist)."""
        ref = f"refs/heads/{branch}"
        lease = f"--force-with-lease={ref}:{expected}"
        # Unless it asks, git may miss that GitHub has the base, and download it to send it back.
        negotiate = f"push.negotiate={merges or not expected}"
        try:
            await self._online(
                "-c", negotiate, "push", "--quiet", "--no-thin", lease, "origin", f"{commit}:{ref}"
            )
        except GitError as error:
            if "verified signatures" in str(error):
                raise Unsigned from error
            for sign, reason in _PUSH_REFUSALS.items():
                if re.search(sign, str(error)):
                    raise PushRefused(reason) from error
            raise

    async def _prepare(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        for lock in self.path.rglob("*.lock"):  # left by a process that was killed
            lock.unlink(missing_ok=True)
        await self.run("init", "--quiet", "--bare", "--template=")
        self._prepared = True

    async def _download(self, *arguments: str, stdin: bytes = b"") -> None:
        try:
            await persistently()(self._try_download, *arguments, stdin=stdin)
        except GitError as error:
            raise Refusal(f"The repository could not be fetched. Git said: {error}") from error

    async def _try_download(self, *arguments: str, stdin: bytes) -> None:
        try:
            await self._online(*arguments, stdin=stdin)
        except GitError as error:
            if gone := re.search(r"couldn't find remote ref (?:refs/heads/)?(\S+)", str(error)):
                raise BranchGone(gone[1]) from error
            if re.search("repository .* not found|not our ref", str(error)):
                raise Refusal("GitHub no longer lets Drafthand read that commit.") from error
            raise

    async def _online(self, *arguments: str, stdin: bytes = b"") -> None:
        """Outlast an outage. A leased push is as safe to repeat as a fetch."""
        waiting = persistently(retry=_UNAVAILABLE, stop=stop_after_delay(self.patience))
        await waiting(self._try_online, *arguments, stdin=stdin)

    async def _try_online(self, *arguments: str, stdin: bytes) -> None:
        """Run a command that talks to GitHub. Only that process's environment has the token."""
        token = await self._token.get()
        login = base64.b64encode(f"x-access-token:{token}".encode()).decode()
        settings = {
            "remote.origin.url": self.url,
            "http.extraHeader": f"Authorization: Basic {login}",
            "credential.helper": "",
        }
        environment = {"GIT_TERMINAL_PROMPT": "0", "GIT_CONFIG_COUNT": str(len(settings))}
        for index, (key, value) in enumerate(settings.items()):
            environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        try:
            await self.run(*arguments, stdin=stdin, environment=environment)
        except GitError as error:
            if _TOKEN_REJECTED.search(str(error)):
                self._token.reject(token)
            raise GitError(str(error).replace(token, "***").replace(login, "***")) from None
