"""What a person's every action shares: the repository's lock, and the wait for the bot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.sandbox.github.git import Files
from bot.sandbox.github.pulls import notice_push
from bot.sandbox.github.records import Repository
from bot.sandbox.github.site import GitHub


@dataclass(frozen=True)
class Stage:
    github: GitHub
    repo: Repository
    settle: Callable[[], None]

    @contextmanager
    def action(self, wait: bool) -> Iterator[Repository]:
        with self.repo.lock:
            yield self.repo
        if wait:
            self.settle()


def push(
    repo: Repository, branch: str, start: str | None, files: Files, message: str, by: str
) -> str:
    """Commit to a branch, which begins at `start` if it is new. People get past branch rules."""
    sha = repo.git.commit(branch, repo.branches.get(branch, start), files, message, by)
    notice_push(repo, by)
    return sha
