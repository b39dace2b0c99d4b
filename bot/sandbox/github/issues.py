"""What happens to issues and comments, whether a person or the App asks."""

from bot.sandbox.github import payloads
from bot.sandbox.github.errors import check_length, check_text
from bot.sandbox.github.records import Comment, Issue, Repository

TITLE_LIMIT = 256


def check_description(title: str, body: str | None) -> None:
    check_text("Issue", "title", title, TITLE_LIMIT)
    check_length("Issue", "body", body)


def open_issue(repo: Repository, by: str, title: str, body: str | None) -> Issue:
    check_description(title, body)
    issue = Issue(len(repo.issues) + 1, by, title, body)
    repo.issues[issue.number] = issue
    return issue


def add_comment(repo: Repository, issue: Issue, by: str, body: str) -> Comment:
    check_text("IssueComment", "body", body)
    comment = Comment(by, body)
    issue.comments.append(comment)
    _announce(repo, issue, comment, "created", by)
    return comment


def edit_comment(repo: Repository, issue: Issue, comment: Comment, by: str, body: str) -> None:
    check_text("IssueComment", "body", body)
    changes = comment.rewrite(body)
    _announce(repo, issue, comment, "edited", by, changes=changes)


def delete_comment(repo: Repository, issue: Issue, comment: Comment, by: str) -> None:
    issue.comments.remove(comment)
    _announce(repo, issue, comment, "deleted", by)


def _announce(
    repo: Repository, issue: Issue, comment: Comment, action: str, by: str, **more: object
) -> None:
    parts = {
        "issue": payloads.issue(repo, issue),
        "comment": payloads.comment(repo, issue, comment),
    }
    payloads.announce(repo, "issue_comment", action, by, **parts, **more)
