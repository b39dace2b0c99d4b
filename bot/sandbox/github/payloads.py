"""Records as GitHub's REST API and webhooks show them."""

import zlib

from bot.sandbox.github.records import (
    Comment,
    Issue,
    Json,
    Milestone,
    Pull,
    Record,
    Repository,
    Review,
    ReviewComment,
)

REVIEW_STATES = {
    "APPROVE": "APPROVED",
    "COMMENT": "COMMENTED",
    "PENDING": "PENDING",
    "REQUEST_CHANGES": "CHANGES_REQUESTED",
}


def announce(repo: Repository, event: str, action: str, sender: str, **parts: object) -> None:
    """Send a webhook, if the App is installed on the repository."""
    if repo.installation:
        envelope = {
            "action": action,
            "installation": identity("MDIz", repo.installation),
            "repository": repository(repo),
            "sender": user(sender),
        }
        repo.notify(event, envelope | parts)


def identity(prefix: str, record: Record) -> Json:
    return {"id": record.id, "node_id": f"{prefix}_{record.id}"}


def stamped(prefix: str, record: Record) -> Json:
    dates = {"created_at": record.created_at, "updated_at": record.updated_at}
    return identity(prefix, record) | dates


def user(login: str, kind: str = "User") -> Json:
    number = zlib.crc32(login.encode())
    return {
        "id": number,
        "node_id": f"U_{number}",
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else kind,
        "site_admin": False,
    }


def authorship(repo: Repository, login: str) -> Json:
    # Members of an organisation look like this to an App unless they make it public.
    association = "CONTRIBUTOR" if login in repo.roles else "NONE"
    return {"user": user(login), "author_association": association}


def repository(repo: Repository) -> Json:
    return identity("R", repo) | {
        "name": repo.name,
        "full_name": repo.full_name,
        "owner": user(repo.owner, "User" if repo.parent else "Organization"),
        "private": True,
        "fork": repo.parent is not None,
        "archived": False,
        "has_issues": True,
        "default_branch": repo.default_branch,
        "url": repo.api_url,
        "html_url": repo.html_url,
        "clone_url": f"{repo.html_url}.git",
    }


def milestone(repo: Repository, record: Milestone) -> Json:
    return stamped("MI", record) | {
        "number": record.number,
        "title": record.title,
        "description": record.description,
        "state": record.state,
        "html_url": f"{repo.html_url}/milestone/{record.number}",
    }


def page_url(repo: Repository, record: Issue) -> str:
    return f"{repo.html_url}/{'pull' if isinstance(record, Pull) else 'issues'}/{record.number}"


def _conversation(repo: Repository, record: Issue) -> Json:
    return authorship(repo, record.author) | {
        "number": record.number,
        "title": record.title,
        "body": record.body or None,
        "state": record.state,
        "locked": False,
        "labels": [{"name": name} for name in record.labels],
        "milestone": record.milestone and milestone(repo, record.milestone),
        "closed_at": record.updated_at if record.state == "closed" else None,
        "html_url": page_url(repo, record),
    }


def issue(repo: Repository, record: Issue) -> Json:
    shown = stamped("I", record) | _conversation(repo, record)
    shown |= {"url": f"{repo.api_url}/issues/{record.number}", "comments": len(record.comments)}
    if isinstance(record, Pull):
        shown["pull_request"] = {
            "url": f"{repo.api_url}/pulls/{record.number}",
            "html_url": page_url(repo, record),
            "merged_at": record.updated_at if record.merged_by else None,
        }
    return shown


def _branch(repo: Repository, name: str, sha: str) -> Json:
    return {
        "label": f"{repo.owner}:{name}",
        "ref": name,
        "sha": sha,
        "repo": repository(repo),
        "user": user(repo.owner),
    }


def pull_summary(repo: Repository, record: Pull) -> Json:
    """The shorter form, used in lists and in review events."""
    return {
        **stamped("PR", record),
        **_conversation(repo, record),
        "url": f"{repo.api_url}/pulls/{record.number}",
        "draft": record.draft,
        "head": _branch(record.head_repository, record.branch, record.head_sha),
        "base": _branch(repo, record.base, record.base_sha),
        "merged_at": record.updated_at if record.merged_by else None,
        "merge_commit_sha": record.merge_commit_sha,
    }


def pull(repo: Repository, record: Pull) -> Json:
    return pull_summary(repo, record) | {
        "merged": record.merged_by is not None,
        "merged_by": record.merged_by and user(record.merged_by),
        "mergeable": None,
        "mergeable_state": "unknown",
        "maintainer_can_modify": False,
        "commits": len(record.commits),
        "comments": len(record.comments),
        "review_comments": len(record.review_comments),
    }


def comment(repo: Repository, parent: Issue, record: Comment) -> Json:
    return {
        **stamped("IC", record),
        **authorship(repo, record.author),
        "body": record.body,
        "url": f"{repo.api_url}/issues/comments/{record.id}",
        "issue_url": f"{repo.api_url}/issues/{parent.number}",
        "html_url": f"{page_url(repo, parent)}#issuecomment-{record.id}",
    }


def review(repo: Repository, parent: Pull, record: Review) -> Json:
    return {
        **identity("PRR", record),
        **authorship(repo, record.author),
        "body": record.body,
        "state": REVIEW_STATES[record.event],
        "commit_id": record.commit_id,
        "submitted_at": record.created_at,
        "html_url": f"{page_url(repo, parent)}#pullrequestreview-{record.id}",
    }


def review_comment(repo: Repository, parent: Pull, record: ReviewComment) -> Json:
    thread = record.thread
    shown = {
        **stamped("PRRC", record),
        **authorship(repo, record.author),
        "body": record.body,
        "pull_request_review_id": record.review_id,
        "path": thread.path,
        "side": thread.side,
        "diff_hunk": thread.diff_hunk,
        "original_line": thread.original_line,
        "original_start_line": thread.original_start_line,
        "subject_type": "line",
        "commit_id": parent.head_sha if thread.line else thread.original_commit,
        "original_commit_id": thread.original_commit,
        "url": f"{repo.api_url}/pulls/comments/{record.id}",
        "html_url": f"{page_url(repo, parent)}#discussion_r{record.id}",
    }
    if thread.line:
        shown["line"] = thread.line
    if record is not thread.comments[0]:
        shown["in_reply_to_id"] = thread.comments[0].id
    return shown
