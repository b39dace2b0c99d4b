"""Endpoints for issues and milestones."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from pydantic import Field
from starlette.responses import JSONResponse, Response

from bot.sandbox.github import issues, payloads, pulls
from bot.sandbox.github.api.rest import Api, Body, RepoRequest, page, read
from bot.sandbox.github.errors import Refusal, check_text, invalid
from bot.sandbox.github.records import Issue, Milestone, Pull, Repository, timestamp

api = Api()

Stateful = TypeVar("Stateful", bound=Issue | Milestone)


class IssueFields(Body):
    title: str = ""
    body: str | None = None
    state: Literal["open", "closed"] = "open"
    milestone: int | None = None
    labels: list[str] = Field(default_factory=list)


class NewMilestone(Body):
    title: str
    description: str | None = None
    state: Literal["open", "closed"] = "open"


def in_state(request: RepoRequest, records: Iterable[Stateful]) -> list[Stateful]:
    state = request.call.query.get("state", "open")
    return [record for record in records if state in (record.state, "all")]


def newest_first(request: RepoRequest, records: list[Stateful]) -> list[Stateful]:
    return records if request.call.query.get("direction") == "asc" else records[::-1]


def update(request: RepoRequest, issue: Issue) -> None:
    """Change the fields that the request names, on an issue or a pull request."""
    fields = read(request, IssueFields)
    changes = fields.model_dump(exclude_unset=True, exclude={"state"})
    issues.check_description(changes.get("title", issue.title), fields.body)
    if "milestone" in changes:
        changes["milestone"] = _milestone(request.repo, fields.milestone)
    if "state" in fields.model_fields_set:
        if isinstance(issue, Pull):
            pulls.set_state(request.repo, issue, fields.state, request.by)
        issue.state = fields.state
    vars(issue).update(changes, updated_at=timestamp())


@api.repo("GET /issues", needs="issues:read")
def list_issues(request: RepoRequest) -> Response:
    """Pull requests are issues too, and are listed with them."""
    query = request.call.query
    labels = set(filter(None, query.get("labels", "").split(",")))
    found = [
        issue
        for issue in in_state(request, request.repo.issues.values())
        if query.get("creator") in (None, issue.author)
        and query.get("milestone") in (None, *_milestone_filters(issue))
        and labels <= set(issue.labels)
    ]
    return page(request, newest_first(request, found), lambda it: payloads.issue(request.repo, it))


@api.repo("POST /issues", needs="issues:write")
def create_issue(request: RepoRequest) -> Response:
    fields = read(request, IssueFields)
    milestone = _milestone(request.repo, fields.milestone)
    issue = issues.open_issue(request.repo, request.by, fields.title, fields.body)
    issue.milestone, issue.labels = milestone, fields.labels
    return JSONResponse(payloads.issue(request.repo, issue), 201)


@api.repo("GET /issues/{number:int}")
def get_issue(request: RepoRequest) -> Response:
    request.require_on(request.issue, "read")
    return JSONResponse(payloads.issue(request.repo, request.issue))


@api.repo("PATCH /issues/{number:int}")
def update_issue(request: RepoRequest) -> Response:
    request.require_on(request.issue, "write")
    update(request, request.issue)
    return JSONResponse(payloads.issue(request.repo, request.issue))


@api.repo("GET /milestones", needs="issues:read")
def list_milestones(request: RepoRequest) -> Response:
    found = in_state(request, request.repo.milestones.values())
    return page(request, found, lambda each: payloads.milestone(request.repo, each))


@api.repo("POST /milestones", needs="issues:write")
def create_milestone(request: RepoRequest) -> Response:
    milestones, fields = request.repo.milestones, read(request, NewMilestone)
    check_text("Milestone", "title", fields.title, issues.TITLE_LIMIT)
    if any(each.title == fields.title for each in milestones.values()):
        error = {"resource": "Milestone", "code": "already_exists", "field": "title"}
        raise Refusal(422, "Validation Failed", [error])
    milestone = Milestone(len(milestones) + 1, fields.title, fields.description, fields.state)
    milestones[milestone.number] = milestone
    return JSONResponse(payloads.milestone(request.repo, milestone), 201)


def _milestone(repo: Repository, number: int | None) -> Milestone | None:
    if number is None:
        return None
    if number not in repo.milestones:
        raise invalid("Issue", "milestone", f"No milestone numbered {number}")
    return repo.milestones[number]


def _milestone_filters(issue: Issue) -> list[str]:
    return ["*", str(issue.milestone.number)] if issue.milestone else ["none"]
