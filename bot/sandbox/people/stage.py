"""What a person's every action shares: the repository's lock, and the wait for the bot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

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
