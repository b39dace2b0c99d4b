"""Everything the stand-in remembers about a repository, beside what git holds."""

import itertools
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Protocol, TypeVar

from bot.sandbox.github.errors import not_found
from bot.sandbox.github.git import Commit, Git

Json = dict[str, Any]

# GitHub's ids no longer fit in 32 bits.
new_id = itertools.count(5_000_000_001).__next__


def timestamp(seconds: float | None = None) -> str:
    moment = datetime.fromtimestamp(seconds, UTC) if seconds else datetime.now(UTC)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass(kw_only=True, eq=False)
class Record:
    id: int = field(default_factory=new_id)
    created_at: str = field(default_factory=timestamp)
    updated_at: str = field(default_factory=timestamp)


R = TypeVar("R", bound=Record)


def find(records: Iterable[R], wanted: int) -> R:
    for record in records:
        if record.id == wanted:
            return record
    raise not_found()


@dataclass(eq=False)
class Reaction(Record):
    author: str
    content: str


@dataclass(eq=False)
class Comment(Record):
    author: str
    body: str
    earlier_bodies: list[str] = field(default_factory=list, init=False)
    reacted: list[Reaction] = field(default_factory=list, init=False)

    @property
    def reactions(self) -> list[str]:
        return [reaction.content for reaction in self.reacted]

    def rewrite(self, body: str) -> Json:
        """Returns the `changes` of the webhook that tells of it."""
        self.earlier_bodies.append(self.body)
        self.body, self.updated_at = body, timestamp()
        return {"body": {"from": self.earlier_bodies[-1]}}


@dataclass(eq=False, kw_only=True)
class ReviewComment(Comment):
    review_id: int
    thread: "Thread" = field(repr=False)


@dataclass(eq=False)
class Thread(Record):
    path: str
    side: str
    original_commit: str
    original_line: int
    original_start_line: int | None
    diff_hunk: str
    line: int | None
    """None once a later commit has changed the line, which makes the thread outdated."""
    comments: list[ReviewComment] = field(default_factory=list)
    resolved_by: str | None = None


@dataclass(eq=False)
class Review(Comment):
    event: str
    commit_id: str
    comments: list[ReviewComment] = field(default_factory=list)


@dataclass(eq=False)
class Milestone(Record):
    number: int
    title: str
    description: str | None
    state: str = "open"


@dataclass(eq=False)
class Issue(Record):
    number: int
    author: str
    title: str
    body: str | None
    state: str = "open"
    milestone: Milestone | None = None
    labels: list[str] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Pull(Issue):
    base: str
    branch: str
    head_repository: "Repository" = field(repr=False)
    draft: bool
    head_sha: str = ""
    base_sha: str = ""
    """As on GitHub, the base's tip when the head last moved, which may be long ago."""
    merge_commit_sha: str | None = None
    merged_by: str | None = None
    commits: list[Commit] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)

    @property
    def review_comments(self) -> list[ReviewComment]:
        return [comment for review in self.reviews for comment in review.comments]


@dataclass(eq=False)
class CheckRun(Record):
    app: Json
    name: str
    head_sha: str
    status: str = "queued"
    conclusion: str | None = None
    external_id: str = ""
    details_url: str | None = None
    title: str | None = None
    summary: str | None = None
    text: str | None = None
    annotations: list[Json] = field(default_factory=list)
    actions: list[Json] = field(default_factory=list)


@dataclass(eq=False)
class Installation(Record):
    account: str
    permissions: dict[str, str]


class Notify(Protocol):
    def __call__(self, event: str, payload: Json) -> None: ...


@dataclass(eq=False, repr=False)
class Repository(Record):
    site: str
    owner: str
    name: str
    default_branch: str
    git: Git
    notify: Notify
    installation: Installation | None
    parent: "Repository | None" = None
    branches: dict[str, str] = field(default_factory=dict)
    protected: set[str] = field(default_factory=set)
    signed_only: set[str] = field(default_factory=set)
    roles: dict[str, str | None] = field(
        default_factory=lambda: {"lead": "admin", "engineer": "write"}
    )
    issues: dict[int, Issue] = field(default_factory=dict)
    milestones: dict[int, Milestone] = field(default_factory=dict)
    check_runs: list[CheckRun] = field(default_factory=list)
    lock: threading.RLock = field(default_factory=threading.RLock)
    """Held for every request and action. Forks share their parent's."""

    @property
    def full_name(self) -> str:
        return f"{self.owner}/{self.name}"

    @property
    def html_url(self) -> str:
        return f"{self.site}/{self.full_name}"

    @property
    def api_url(self) -> str:
        return f"{self.site}/api/v3/repos/{self.full_name}"

    @property
    def pulls(self) -> list[Pull]:
        return [issue for issue in self.issues.values() if isinstance(issue, Pull)]

    def issue(self, number: int) -> Issue:
        if number not in self.issues:
            raise not_found()
        return self.issues[number]

    def pull(self, number: int) -> Pull:
        issue = self.issue(number)
        if not isinstance(issue, Pull):
            raise not_found()
        return issue
