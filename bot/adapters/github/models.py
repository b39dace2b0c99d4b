"""The fields we read from GitHub, and no others, so that new or odd ones cannot break us."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

Body = Annotated[str, BeforeValidator(lambda text: text or "")]


class Payload(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class User(Payload):
    login: str
    type: str = "User"


class Repository(Payload):
    id: int
    full_name: str
    clone_url: str
    html_url: str
    default_branch: str


class Identified(Payload):
    id: int


class Side(Payload):
    """One end of a pull request. A fork that was deleted has no `repo`."""

    ref: str
    sha: str
    repo: Identified | None = None


class PullRequest(Payload):
    number: int
    state: str
    title: str
    body: Body = ""
    html_url: str
    head: Side
    base: Side
    review_comments: int | None = None
    merged_at: str | None = None
    merge_commit_sha: str | None = None

    @property
    def from_fork(self) -> bool:
        return self.head.repo is None or self.head.repo != self.base.repo


class Issue(Payload):
    number: int
    title: str
    body: Body = ""
    pull_request: Payload | None = None


class Comment(Payload):
    """A comment on an issue or in a review thread, or a review's body."""

    id: int
    node_id: str
    body: Body = ""
    user: User | None = None
    html_url: str
    in_reply_to_id: int | None = None
