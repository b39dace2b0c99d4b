"""Work that waits in the queue. These are stored, so a new field needs a default."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from bot.adapters.github.models import Issue, Payload, PullRequest, Repository

Cause = Literal["opened", "pushed", "asked", "closed", "overlap"]
"""Why a summary is due. With `overlap`, it is another pull request that has changed."""


class _Job(Payload):
    id: str
    """The comment's id or, without one, the delivery's. A job with a known id is dropped."""
    installation: int
    repository: Repository
    number: int
    sender: str
    delivery: str = ""

    @property
    def line(self) -> str:
        """Jobs in one line run in order."""
        return f"{self.repository.id}/{self.number}"

    @property
    def waits(self) -> bool:
        """Whether it takes its turn in that line."""
        return True


class CommandJob(_Job):
    kind: Literal["command"] = "command"
    origin: Literal["comment", "thread", "review", "button"]
    name: str
    arguments: str = ""
    node_id: str | None = None
    thread: int | None = None
    """The first comment of the review thread that the command was typed in."""
    issue: Issue | None = None
    """Set when the command is on an issue and not on a pull request."""

    @property
    def waits(self) -> bool:
        return self.name != "cancel"

    @property
    def key(self) -> str:
        return f"{self.line}/{self.origin}/{self.id}"

    def continued_on(self, number: int) -> "CommandJob":
        """The same command, in the pull request that it opened from an issue."""
        return self.model_copy(update={"number": number, "issue": None})


class SummaryJob(_Job):
    kind: Literal["summary"] = "summary"
    cause: Cause
    pull: PullRequest | None = None

    @property
    def key(self) -> str:
        return f"{self.line}/summary/{self.id}"


class MergeGroupJob(_Job):
    """A merge queue's candidate commit. It is no pull request, so its `number` is 0."""

    kind: Literal["merge_group"] = "merge_group"
    base: str
    head: str
    ref: str

    @property
    def key(self) -> str:
        return f"{self.line}/merge_group/{self.id}"


Job = CommandJob | SummaryJob | MergeGroupJob
JOB: TypeAdapter[Job] = TypeAdapter(Annotated[Job, Field(discriminator="kind")])
