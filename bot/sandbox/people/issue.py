"""An issue, as a person reads and answers it."""

from typing import Generic, TypeVar

from bot.sandbox.github import issues, payloads, records
from bot.sandbox.github.records import Comment
from bot.sandbox.people.stage import Stage

R = TypeVar("R", bound=records.Issue)


class Conversation(Generic[R]):
    """What issues and pull requests have in common."""

    def __init__(self, stage: Stage, record: R) -> None:
        self.record = record
        self.number = record.number
        self.author = record.author
        self.url = payloads.page_url(stage.repo, record)
        self._stage = stage

    def __repr__(self) -> str:
        return f"<#{self.number} {self.title}>"

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def body(self) -> str:
        return self.record.body or ""

    @property
    def state(self) -> str:
        return self.record.state

    @property
    def comments(self) -> list[Comment]:
        return list(self.record.comments)

    @property
    def bot_comments(self) -> list[Comment]:
        return [comment for comment in self.comments if comment.author.endswith("[bot]")]

    def comment(self, text: str, *, by: str = "lead", wait: bool = True) -> Comment:
        with self._stage.action(wait) as repo:
            return issues.add_comment(repo, self.record, by, text)

    def edit_comment(self, comment: Comment, text: str, *, wait: bool = True) -> None:
        with self._stage.action(wait) as repo:
            issues.edit_comment(repo, self.record, comment, comment.author, text)

    def delete_comment(self, comment: Comment, *, by: str = "lead", wait: bool = True) -> None:
        with self._stage.action(wait) as repo:
            issues.delete_comment(repo, self.record, comment, by)


class Issue(Conversation[records.Issue]):
    @property
    def milestone(self) -> str | None:
        return self.record.milestone.title if self.record.milestone else None

    def edit(self, body: str) -> None:
        self.record.body = body

    def close(self) -> None:
        self.record.state = "closed"
