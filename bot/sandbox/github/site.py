"""One GitHub: its App, its repositories, and a log of what it was asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import httpx

from bot.sandbox.github.auth import App, Token
from bot.sandbox.github.errors import not_found
from bot.sandbox.github.faults import Faults
from bot.sandbox.github.git import Git
from bot.sandbox.github.records import Repository
from bot.sandbox.github.webhooks import Webhooks

CallKind = Literal["api", "git"]


@dataclass
class Call:
    """A request that reached the API or git."""

    kind: CallKind
    method: str
    path: str
    """For REST, without the `/api/v3` in front."""
    query: dict[str, str]
    time: float
    """When it arrived, by `time.monotonic`."""
    body: Any = field(default=None, repr=False)
    status: int | None = None
    fault: str | None = None


class GitHub:
    def __init__(
        self, url: str, root: Path, permissions: Mapping[str, str], http: httpx.Client
    ) -> None:
        self.url = url
        self.api_url = f"{url}/api/v3"
        self.app = App(dict(permissions))
        self.faults = Faults()
        self.webhooks = Webhooks(self.app, self.faults, http)
        self.repositories: dict[str, Repository] = {}
        self.calls: list[Call] = []
        self.latency = 0.0
        self._root = root

    def create_repository(self, full_name: str, default_branch: str) -> Repository:
        owner, name = full_name.split("/")
        repo = self._add(owner, name, default_branch)
        repo.installation = self.app.install(owner)
        return repo

    def fork(self, parent: Repository, owner: str) -> Repository:
        """The owner's fork, made on first use. The App is not installed there."""
        fork = self.repositories.get(f"{owner}/{parent.name}".lower())
        if fork is None:
            fork = self._add(owner, parent.name, parent.default_branch)
            fork.parent, fork.lock = parent, parent.lock
        fork.git.run("fetch", str(parent.git.path), "+refs/heads/*:refs/upstream/*")
        return fork

    def repository(self, full_name: str, token: Token) -> Repository:
        """A repository beyond the token's reach looks the same as one that does not exist."""
        repo = self.repositories.get(full_name.lower())
        if repo is None or not token.reaches(repo):
            raise not_found()
        return repo

    def _add(self, owner: str, name: str, default_branch: str) -> Repository:
        git = Git(self._root / owner / f"{name}.git")
        git.initialise(default_branch)
        repo = Repository(self.url, owner, name, default_branch, git, self.webhooks.notify, None)
        self.repositories[repo.full_name.lower()] = repo
        return repo
