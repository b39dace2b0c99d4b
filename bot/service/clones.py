"""The cache of clones on this node's disk."""

import asyncio
import shutil
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.adapters.git.clone import Clone
from bot.adapters.github.tokens import Token
from bot.conversation.jobs import Job


class Clones:
    def __init__(self, folder: Path, most_bytes: int, patience: float) -> None:
        self._folder = folder.resolve()
        self._most_bytes = most_bytes
        self._patience = patience
        self._open: dict[Path, Clone] = {}
        self._users: Counter[Path] = Counter()

    @contextmanager
    def use(self, job: Job, token: Token) -> Iterator[Clone]:
        # Named by installation too: a clone is never served to one that did not fetch it.
        path = self._folder / f"{job.installation}-{job.repository.id}.git"
        if path not in self._open:
            self._open[path] = Clone(path, job.repository.clone_url, token, self._patience)
        clone = self._open[path]
        clone.url = job.repository.clone_url  # repositories get renamed
        self._users[path] += 1
        try:
            yield clone
        finally:
            self._users[path] -= 1
            if path.exists():
                path.touch()

    async def trim(self) -> None:
        """Remove idle clones, the longest unused first, until the rest fit."""
        sizes = await asyncio.to_thread(self._sizes)
        excess = sum(sizes.values()) - self._most_bytes
        for path, size in sizes.items():
            if excess > 0 and not self._users[path]:
                self._open.pop(path, None)
                # Moved aside at once, so that no job can find half a clone.
                aside = path.rename(self._folder / uuid.uuid4().hex)
                await asyncio.to_thread(shutil.rmtree, aside)
                excess -= size

    def _sizes(self) -> dict[Path, int]:
        sizes = dict.fromkeys(sorted(self._folder.glob("*"), key=lambda p: p.stat().st_mtime), 0)
        for path in sizes:
            for file in path.rglob("*"):
                with suppress(FileNotFoundError):  # git is at work in there
                    sizes[path] += file.stat().st_size
        return sizes
