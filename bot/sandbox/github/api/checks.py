"""Endpoints for check runs, with GitHub's limits on their text, annotations and buttons."""

from typing import Literal, Self

from pydantic import Field, model_validator
from starlette.responses import JSONResponse, Response

from bot.sandbox.github import checks
from bot.sandbox.github.api.rest import Api, Body, RepoRequest, page, read
from bot.sandbox.github.auth import ACTIONS_APP, ACTIONS_LOGIN
from bot.sandbox.github.errors import Refusal, invalid
from bot.sandbox.github.records import CheckRun, Repository

api = Api()

TEXT_LIMIT = 65_535
Conclusion = Literal[
    "action_required", "cancelled", "failure", "neutral", "skipped", "success", "timed_out"
]


class Annotation(Body):
    path: str
    start_line: int
    end_line: int
    start_column: int | None = None
    end_column: int | None = None
    annotation_level: Literal["notice", "warning", "failure"]
    title: str = Field("", max_length=255)
    message: str = Field(min_length=1, max_length=TEXT_LIMIT)

    @model_validator(mode="after")
    def spans_forwards(self) -> Self:
        if self.end_line < self.start_line:
            raise ValueError("end_line must not precede start_line")
        if self.end_line > self.start_line and (self.start_column or self.end_column):
            raise ValueError("columns are for annotations on a single line")
        return self


class Output(Body):
    title: str
    summary: str = Field(max_length=TEXT_LIMIT)
    text: str = Field("", max_length=TEXT_LIMIT)
    annotations: list[Annotation] = Field([], max_length=50)


class Action(Body):
    label: str = Field(max_length=20)
    identifier: str = Field(max_length=20)
    description: str = Field(max_length=40)


class NewRun(Body):
    name: str
    head_sha: str
    external_id: str = ""
    details_url: str = ""
    status: Literal["queued", "in_progress", "completed"] = "queued"
    conclusion: Conclusion | None = None
    output: Output | None = None
    actions: list[Action] = Field([], max_length=3)


@api.repo("POST /check-runs", needs="checks:write")
def create_run(request: RepoRequest) -> Response:
    repo, new = request.repo, read(request, NewRun)
    app = ACTIONS_APP if request.by == ACTIONS_LOGIN else request.github.app.summary
    run = CheckRun(app, new.name, _commit(repo, new.head_sha))
    if new.status == "completed" and not new.conclusion:
        raise invalid("CheckRun", "conclusion", "A completed run needs a conclusion")
    vars(run).update(new.model_dump(exclude_unset=True, exclude={"output"}))
    if output := new.output:
        run.title, run.summary, run.text = output.title, output.summary, output.text
        run.annotations = [each.model_dump(exclude_unset=True) for each in output.annotations]
    repo.check_runs.append(run)
    checks.announce(repo, run, "created", request.by)
    if new.conclusion:
        run.status = "completed"
        checks.announce(repo, run, "completed", request.by)
    return JSONResponse(checks.show(repo, run), 201)


@api.repo("GET /commits/{ref:path}/check-runs", needs="checks:read")
def list_runs(request: RepoRequest) -> Response:
    repo, query = request.repo, request.call.query
    sha = repo.branches.get(request["ref"].removeprefix("heads/")) or _commit(repo, request["ref"])
    runs = [run for run in repo.check_runs if run.head_sha == sha]
    if query.get("filter") != "all":
        runs = list({(run.app["id"], run.name): run for run in runs}.values())
    found = [
        run
        for run in reversed(runs)
        if query.get("check_name") in (None, run.name)
        and query.get("status") in (None, run.status)
        and query.get("app_id") in (None, str(run.app["id"]))
    ]
    return page(request, found, lambda run: checks.show(repo, run), under="check_runs")


def _commit(repo: Repository, sha: str) -> str:
    if sha not in repo.branches.values() and not repo.git.has_commit(sha):
        raise Refusal(422, f"No commit found for SHA: {sha}")
    return sha
