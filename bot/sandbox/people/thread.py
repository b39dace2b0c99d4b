"""A review thread, as a person reads, answers and resolves it."""

from bot.sandbox.github import records, reviews
from bot.sandbox.people.stage import Stage


class Thread:
    def __init__(self, stage: Stage, pull: records.Pull, record: records.Thread) -> None:
        self.record = record
        self.path = record.path
        self._stage = stage
        self._pull = pull

    def __repr__(self) -> str:
        return f"<{self.path}:{self.line} {self.body!r}>"

    @property
    def line(self) -> int | None:
        """Where it is now, or None if it is outdated."""
        return self.record.line

    @property
    def comments(self) -> list[records.ReviewComment]:
        return list(self.record.comments)

    @property
    def body(self) -> str:
        """The comment that started it."""
        return self.record.comments[0].body

    @property
    def resolved_by(self) -> str | None:
        return self.record.resolved_by

    @property
    def resolved(self) -> bool:
        return self.resolved_by is not None

    def reply(self, text: str, *, by: str = "lead", wait: bool = True) -> records.ReviewComment:
        with self._stage.action(wait) as repo:
            return reviews.reply(repo, self._pull, self.record, by, text)

    def resolve(self, *, by: str = "lead") -> None:
        self.record.resolved_by = by
