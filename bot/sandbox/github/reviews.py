"""Reviews and their threads, which may only start on lines that the diff shows."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from bot.sandbox.github import payloads
from bot.sandbox.github.diffs import Hunk, follow, hunks_by_path
from bot.sandbox.github.errors import BODY_LIMIT, check_text, unprocessable
from bot.sandbox.github.records import Pull, Repository, Review, ReviewComment, Thread


class Remark(BaseModel, strict=True, extra="forbid"):
    """An inline comment, as a review submits it."""

    path: str
    body: str = Field(min_length=1)
    line: int
    side: Literal["LEFT", "RIGHT"] = "RIGHT"
    start_line: int | None = None
    start_side: Literal["LEFT", "RIGHT"] | None = None


def submit(repo: Repository, pull: Pull, review: Review, remarks: Sequence[Remark]) -> None:
    """All or nothing: one misplaced remark refuses the review, without saying which."""
    _check_review(pull, review, remarks)
    revisions = f"{pull.base_sha}...{review.commit_id}"
    diff = hunks_by_path(repo.git, revisions, context=3) if remarks else {}
    threads = [_start_thread(review, remark, _place(remark, diff)) for remark in remarks]
    move_threads(repo, threads, review.commit_id, pull.head_sha)
    pull.threads += threads
    _publish(repo, pull, review)


def reply(repo: Repository, pull: Pull, thread: Thread, by: str, body: str) -> ReviewComment:
    """As on GitHub, a reply arrives inside a review of its own, which has no body."""
    check_text("PullRequestReviewComment", "body", body)
    review = Review(by, "", "COMMENT", pull.head_sha)
    _check_nothing_pending(pull, by)
    comment = _add_comment(review, thread, body)
    _publish(repo, pull, review)
    return comment


def edit_comment(repo: Repository, pull: Pull, comment: ReviewComment, by: str, body: str) -> None:
    check_text("PullRequestReviewComment", "body", body)
    changes = comment.rewrite(body)
    _announce_comment(repo, pull, comment, "edited", by, changes=changes)


def move_threads(repo: Repository, threads: Sequence[Thread], before: str, after: str) -> None:
    if not threads or before == after:
        return
    diff = hunks_by_path(repo.git, f"{before}..{after}", context=0)
    for thread in threads:
        if thread.line and thread.side == "RIGHT":
            thread.line = follow(thread.line, diff.get(thread.path, []))


def _check_review(pull: Pull, review: Review, remarks: Sequence[Remark]) -> None:
    _check_nothing_pending(pull, review.author)
    if review.event in ("APPROVE", "REQUEST_CHANGES") and review.author == pull.author:
        raise unprocessable("Can not approve or request changes on your own pull request")
    if review.event in ("COMMENT", "REQUEST_CHANGES") and not (review.body.strip() or remarks):
        raise unprocessable("Body can't be blank")
    if any(len(body) > BODY_LIMIT for body in [review.body, *(each.body for each in remarks)]):
        raise unprocessable(f"Body is too long (maximum is {BODY_LIMIT} characters)")
    if review.commit_id not in [pull.head_sha, *(commit.sha for commit in pull.commits)]:
        raise unprocessable("The commitOID is not part of the pull request")


def _check_nothing_pending(pull: Pull, by: str) -> None:
    if any(review.author == by and review.event == "PENDING" for review in pull.reviews):
        raise unprocessable("User can only have one pending review per pull request")


def _place(remark: Remark, diff: dict[str, list[Hunk]]) -> Hunk:
    if remark.path not in diff:
        raise unprocessable("Path could not be resolved")
    hunk = next((it for it in diff[remark.path] if remark.line in it.numbers(remark.side)), None)
    if hunk is None:
        raise unprocessable("Line could not be resolved")
    if remark.start_line is not None:
        if remark.start_line >= remark.line:
            raise unprocessable("Start line must precede the end line")
        if remark.start_line not in hunk.numbers(remark.start_side or remark.side):
            raise unprocessable("Start line must be part of the same hunk as the line")
    return hunk


def _start_thread(review: Review, remark: Remark, hunk: Hunk) -> Thread:
    thread = Thread(
        path=remark.path,
        side=remark.side,
        original_commit=review.commit_id,
        original_line=remark.line,
        original_start_line=remark.start_line,
        diff_hunk=hunk.down_to(remark.side, remark.line),
        line=remark.line,
    )
    _add_comment(review, thread, remark.body)
    return thread


def _add_comment(review: Review, thread: Thread, body: str) -> ReviewComment:
    comment = ReviewComment(review.author, body, review_id=review.id, thread=thread)
    thread.comments.append(comment)
    review.comments.append(comment)
    return comment


def _publish(repo: Repository, pull: Pull, review: Review) -> None:
    pull.reviews.append(review)
    if review.event == "PENDING":
        return
    by, about = review.author, payloads.pull_summary(repo, pull)
    # Unlike the API, webhooks give the state in lower case and an empty body as null.
    shown = payloads.review(repo, pull, review)
    shown |= {"state": shown["state"].lower(), "body": review.body or None}
    payloads.announce(
        repo, "pull_request_review", "submitted", by, pull_request=about, review=shown
    )
    for comment in review.comments:
        _announce_comment(repo, pull, comment, "created", by)


def _announce_comment(
    repo: Repository, pull: Pull, comment: ReviewComment, action: str, by: str, **more: object
) -> None:
    parts = {
        "pull_request": payloads.pull_summary(repo, pull),
        "comment": payloads.review_comment(repo, pull, comment),
    }
    payloads.announce(repo, "pull_request_review_comment", action, by, **parts, **more)
