"""GitHub's events, turned into jobs. Most turn into nothing, and that must cost little."""

from collections.abc import Callable
from typing import Any

from bot.adapters.github.models import (
    Comment,
    Identified,
    Issue,
    Payload,
    PullRequest,
    Repository,
    User,
)
from bot.commands.grammar import find_command
from bot.conversation.jobs import Cause, CommandJob, Job, MergeGroupJob, SummaryJob

_COMMENTS = "issue_comment", "pull_request_review_comment", "pull_request_review"
_CAUSES: dict[str, Cause] = {
    "opened": "opened",
    "reopened": "opened",
    "synchronize": "pushed",
    "closed": "closed",
}


class Numbered(Payload):
    number: int


class CheckRun(Payload):
    external_id: str | None = None


class CheckSuite(Payload):
    pull_requests: tuple[Numbered, ...] = ()


class MergeGroup(Payload):
    base_sha: str
    head_sha: str
    head_ref: str


class RequestedAction(Payload):
    identifier: str = ""


class Changes(Payload):
    base: Payload | None = None


class Event(Payload):
    """What we read of any event that we act on."""

    action: str = ""
    installation: Identified | None = None
    repository: Repository | None = None
    sender: User | None = None
    issue: Issue | None = None
    pull_request: PullRequest | None = None
    comment: Comment | None = None
    review: Comment | None = None
    changes: Changes = Changes()
    check_run: CheckRun | None = None
    check_suite: CheckSuite | None = None
    merge_group: MergeGroup | None = None
    requested_action: RequestedAction = RequestedAction()

    def job_fields(self, number: int, id: object, sender: User | None) -> dict[str, Any]:
        return {
            "id": str(id),
            "installation": self.installation.id if self.installation else 0,  # none in an Action
            "repository": self.repository,
            "number": number,
            "sender": sender.login if sender else "",
        }


def job_for(name: str, body: bytes, delivery: str, trigger: str) -> Job | None:
    """The job that an event asks for. Raises `ValidationError` if the body is not such an event."""
    if name not in _COMMENTS and name not in _HANDLERS:
        return None
    event = Event.model_validate_json(body)
    if event.repository is None:
        return None
    return _command(event, trigger) if name in _COMMENTS else _HANDLERS[name](event, delivery)


def _command(event: Event, trigger: str) -> Job | None:
    comment, place = event.comment or event.review, event.issue or event.pull_request
    if event.action not in ("created", "submitted") or comment is None or place is None:
        return None
    if comment.user is None or comment.user.type == "Bot":
        return None
    invocation = find_command(comment.body, trigger)
    if invocation is None:
        return None
    in_thread = not (event.issue or event.review)
    return CommandJob(
        **event.job_fields(place.number, comment.id, comment.user),
        origin="thread" if in_thread else "review" if event.review else "comment",
        name=invocation.name,
        arguments=invocation.arguments,
        node_id=comment.node_id,
        thread=(comment.in_reply_to_id or comment.id) if in_thread else None,
        issue=event.issue if event.issue and event.issue.pull_request is None else None,
    )


def _pull_request(event: Event, delivery: str) -> Job | None:
    pull = event.pull_request
    cause = "opened" if event.changes.base else _CAUSES.get(event.action)
    if pull is None or cause is None or (pull.state != "open" and cause != "closed"):
        return None
    return SummaryJob(
        **event.job_fields(pull.number, delivery, event.sender),
        cause=cause,
        pull=pull.model_copy(update={"body": ""}),
    )


def _check_run(event: Event, delivery: str) -> Job | None:
    number = event.check_run.external_id if event.check_run else None
    if not (number and number.isdecimal() and int(number)):
        return None
    fields = event.job_fields(int(number), delivery.replace("-", "")[:12], event.sender)
    if event.action == "requested_action" and event.requested_action.identifier:
        return CommandJob(**fields, origin="button", name=event.requested_action.identifier)
    return SummaryJob(**fields, cause="asked") if event.action == "rerequested" else None


def _check_suite(event: Event, delivery: str) -> Job | None:
    if event.action != "rerequested" or not (event.check_suite and event.check_suite.pull_requests):
        return None
    number = event.check_suite.pull_requests[0].number
    return SummaryJob(**event.job_fields(number, delivery, event.sender), cause="asked")


def _merge_group(event: Event, delivery: str) -> Job | None:
    group = event.merge_group
    if event.action != "checks_requested" or group is None:
        return None
    fields = event.job_fields(0, delivery, event.sender)
    return MergeGroupJob(**fields, base=group.base_sha, head=group.head_sha, ref=group.head_ref)


_HANDLERS: dict[str, Callable[[Event, str], Job | None]] = {
    "pull_request": _pull_request,
    "pull_request_target": _pull_request,
    "check_run": _check_run,
    "check_suite": _check_suite,
    "merge_group": _merge_group,
}
