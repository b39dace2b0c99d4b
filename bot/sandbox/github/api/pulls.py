"""Endpoints for pull requests, their reviews and their inline comments."""

from typing import Literal

from pydantic import Field
from starlette.responses import JSONResponse, Response

from bot.sandbox.github import payloads, pulls, reviews
from bot.sandbox.github.api.comments import Text
from bot.sandbox.github.api.issues import in_state, newest_first
from bot.sandbox.github.api.rest import Api, Body, RepoRequest, page, read
from bot.sandbox.github.errors import invalid
from bot.sandbox.github.records import Review, find

api = Api()

READ, WRITE = "pull_requests:read", "pull_requests:write"


class NewPull(Body):
    title: str
    head: str
    base: str
    body: str | None = None
    draft: bool = False


class NewReview(Body):
    commit_id: str | None = None
    body: str = ""
    event: Literal["APPROVE", "COMMENT", "REQUEST_CHANGES"] | None = None
    comments: list[reviews.Remark] = Field(default_factory=list)


@api.repo("GET /pulls", needs=READ)
def list_pulls(request: RepoRequest) -> Response:
    repo, query = request.repo, request.call.query
    head = query.get("head", "")
    found = [
        pull
        for pull in in_state(request, repo.pulls)
        if query.get("base") in (None, pull.base)
        # GitHub ignores a head filter that lacks its "owner:".
        and (":" not in head or head == f"{pull.head_repository.owner}:{pull.branch}")
    ]
    return page(request, newest_first(request, found), lambda it: payloads.pull_summary(repo, it))


@api.repo("POST /pulls", needs=WRITE)
def create_pull(request: RepoRequest) -> Response:
    repo, new = request.repo, read(request, NewPull)
    branch = new.head.removeprefix(f"{repo.owner}:")
    pull = pulls.open_pull(repo, request.by, new.title, new.body, new.base, branch, repo, new.draft)
    return JSONResponse(payloads.pull(repo, pull), 201)


@api.repo("GET /pulls/{number:int}", needs=READ)
def get_pull(request: RepoRequest) -> Response:
    return JSONResponse(payloads.pull(request.repo, request.pull))


@api.repo("GET /pulls/{number:int}/reviews", needs=READ)
def list_reviews(request: RepoRequest) -> Response:
    repo, pull = request.repo, request.pull
    return page(request, pull.reviews, lambda each: payloads.review(repo, pull, each))


@api.repo("POST /pulls/{number:int}/reviews", needs=WRITE)
def create_review(request: RepoRequest) -> Response:
    repo, pull, new = request.repo, request.pull, read(request, NewReview)
    review = Review(request.by, new.body, new.event or "PENDING", new.commit_id or pull.head_sha)
    reviews.submit(repo, pull, review, new.comments)
    return JSONResponse(payloads.review(repo, pull, review))


@api.repo("GET /pulls/{number:int}/comments", needs=READ)
def list_review_comments(request: RepoRequest) -> Response:
    repo, pull = request.repo, request.pull
    return page(request, pull.review_comments, lambda it: payloads.review_comment(repo, pull, it))


@api.repo("POST /pulls/{number:int}/comments/{id:int}/replies", needs=WRITE)
def create_reply(request: RepoRequest) -> Response:
    repo, pull = request.repo, request.pull
    parent = find(pull.review_comments, request["id"])
    if parent is not parent.thread.comments[0]:
        raise invalid("PullRequestReviewComment", "in_reply_to", "must be a top-level comment")
    reply = reviews.reply(repo, pull, parent.thread, request.by, read(request, Text).body)
    return JSONResponse(payloads.review_comment(repo, pull, reply), 201)
