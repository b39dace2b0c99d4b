"""Endpoints for the comments on issues and pull requests, and for reactions."""

from typing import Literal

from starlette.responses import JSONResponse, Response

from bot.sandbox.github import issues, payloads, reviews
from bot.sandbox.github.api.rest import Api, Body, RepoRequest, page, read
from bot.sandbox.github.errors import not_found
from bot.sandbox.github.records import Comment, Issue, Pull, Reaction, ReviewComment, find

api = Api()


class Text(Body):
    body: str


class NewReaction(Body):
    content: Literal["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]


@api.repo("GET /issues/{number:int}/comments")
def list_comments(request: RepoRequest) -> Response:
    issue, since = request.issue, request.call.query.get("since", "")
    request.require_on(issue, "read")
    comments = [comment for comment in issue.comments if comment.updated_at >= since]
    return page(request, comments, lambda each: payloads.comment(request.repo, issue, each))


@api.repo("POST /issues/{number:int}/comments")
def create_comment(request: RepoRequest) -> Response:
    repo, issue = request.repo, request.issue
    request.require_on(issue, "write")
    comment = issues.add_comment(repo, issue, request.by, read(request, Text).body)
    return JSONResponse(payloads.comment(repo, issue, comment), 201)


@api.repo("PATCH /issues/comments/{id:int}")
def update_comment(request: RepoRequest) -> Response:
    issue, comment = _locate(request, "write")
    issues.edit_comment(request.repo, issue, comment, request.by, read(request, Text).body)
    return JSONResponse(payloads.comment(request.repo, issue, comment))


@api.repo("POST /issues/comments/{id:int}/reactions")
def react_to_comment(request: RepoRequest) -> Response:
    _, comment = _locate(request, "write")
    return _react(request, comment)


@api.repo("PATCH /pulls/comments/{id:int}", needs="pull_requests:write")
def update_review_comment(request: RepoRequest) -> Response:
    pull, comment = _locate_inline(request)
    reviews.edit_comment(request.repo, pull, comment, request.by, read(request, Text).body)
    return JSONResponse(payloads.review_comment(request.repo, pull, comment))


@api.repo("POST /pulls/comments/{id:int}/reactions", needs="pull_requests:write")
def react_to_review_comment(request: RepoRequest) -> Response:
    _, comment = _locate_inline(request)
    return _react(request, comment)


def _locate_inline(request: RepoRequest) -> tuple[Pull, ReviewComment]:
    pulls = {comment: pull for pull in request.repo.pulls for comment in pull.review_comments}
    comment = find(pulls, request["id"])
    return pulls[comment], comment


def _locate(request: RepoRequest, level: str) -> tuple[Issue, Comment]:
    for issue in request.repo.issues.values():
        for comment in issue.comments:
            if comment.id == request["id"]:
                request.require_on(issue, level)
                return issue, comment
    raise not_found()


def _react(request: RepoRequest, comment: Comment) -> Response:
    content = read(request, NewReaction).content
    same = [
        each for each in comment.reacted if (each.author, each.content) == (request.by, content)
    ]
    reaction = same[0] if same else Reaction(request.by, content)
    if not same:
        comment.reacted.append(reaction)
    shown = {
        "content": content,
        "user": payloads.user(request.by),
        "created_at": reaction.created_at,
    }
    return JSONResponse(payloads.identity("REA", reaction) | shown, 200 if same else 201)
