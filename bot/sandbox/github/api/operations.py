"""The GraphQL operations: review threads, reactions to reviews, and signed commits."""

import base64

from bot.sandbox.github.api.graphql import Operation, endpoint, failure
from bot.sandbox.github.errors import not_found
from bot.sandbox.github.git import Files
from bot.sandbox.github.pulls import push
from bot.sandbox.github.records import Json, Reaction, Repository, ReviewComment, Thread


def review_threads(operation: Operation) -> Json:
    name = "{owner}/{name}".format_map(operation.arguments("repository"))
    repo = operation.github.repository(name, operation.token)
    operation.token.require("pull_requests", "read")
    with repo.lock:
        pull = repo.pull(operation.arguments("pullRequest")["number"])
        threads = [_thread(operation, thread) for thread in pull.threads]
    page = operation.connection("reviewThreads", threads)
    return {"repository": {"pullRequest": {"reviewThreads": page}}}


def mark_review_thread(operation: Operation) -> Json:
    """As resolved, or as open again."""
    resolves = operation.mentions("resolveReviewThread")
    field = "resolveReviewThread" if resolves else "unresolveReviewThread"
    wanted, token = operation.arguments(field)["input"]["threadId"], operation.token
    for repo in filter(token.reaches, list(operation.github.repositories.values())):
        with repo.lock:
            threads = {_thread_id(thread): thread for pull in repo.pulls for thread in pull.threads}
            if thread := threads.get(wanted):
                token.require("pull_requests", "write")
                token.require("contents", "write")
                thread.resolved_by = (thread.resolved_by or token.login) if resolves else None
                return {field: {"thread": _thread(operation, thread)}}
    raise not_found()


def add_reaction(operation: Operation) -> Json:
    """Only to a review, since REST does the rest."""
    given, token = operation.arguments("addReaction")["input"], operation.token
    for repo in filter(token.reaches, list(operation.github.repositories.values())):
        with repo.lock:
            reviews = {f"PRR_{review.id}": review for pull in repo.pulls for review in pull.reviews}
            if review := reviews.get(given["subjectId"]):
                token.require("pull_requests", "write")
                reaction = token.login, given["content"].lower()
                if reaction not in [(each.author, each.content) for each in review.reacted]:
                    review.reacted.append(Reaction(*reaction))
                return {"addReaction": {"clientMutationId": None}}
    raise not_found()


def create_commit_on_branch(operation: Operation) -> Json:
    """GitHub signs these, so a rule that demands signatures lets them through."""
    given, token = operation.arguments("createCommitOnBranch")["input"], operation.token
    repo = operation.github.repository(given["branch"]["repositoryNameWithOwner"], token)
    token.require("contents", "write")
    branch = given["branch"]["branchName"].removeprefix("refs/heads/")
    message = f"{given['message']['headline']}\n\n{given['message'].get('body') or ''}".rstrip()
    with repo.lock:
        _check_branch(repo, branch, given["expectedHeadOid"])
        files = _files(repo, branch, given.get("fileChanges") or {})
        sha = push(repo, branch, None, files, f"{message}\n", token.login)
    commit = {"oid": sha, "url": f"{repo.html_url}/commit/{sha}"}
    return {"createCommitOnBranch": {"commit": commit}}


def _check_branch(repo: Repository, branch: str, expected: str) -> None:
    if branch not in repo.branches:
        raise not_found()
    if repo.branches[branch] != expected:
        message = f'Expected branch to point to "{expected}" but it did not. Pull and try again.'
        raise failure("STALE_DATA", message)
    if branch in repo.protected:
        message = "Protected branch update failed: changes must be made through a pull request."
        raise failure("BRANCH_PROTECTION_RULE_VIOLATION", message)


def _files(repo: Repository, branch: str, changes: Json) -> Files:
    deleted = {each["path"] for each in changes.get("deletions", [])}
    if deleted and not deleted <= set(repo.git.paths(repo.branches[branch])):
        raise failure("UNPROCESSABLE", "A path was requested for deletion which does not exist.")
    additions = changes.get("additions", [])
    added = {each["path"]: base64.b64decode(each["contents"], validate=True) for each in additions}
    return dict.fromkeys(deleted) | added


def _thread_id(thread: Thread) -> str:
    return f"PRRT_{thread.id}"


def _thread(operation: Operation, thread: Thread) -> Json:
    return {
        "id": _thread_id(thread),
        "isResolved": thread.resolved_by is not None,
        "isOutdated": thread.line is None,
        "resolvedBy": thread.resolved_by and {"login": thread.resolved_by},
        "path": thread.path,
        "line": thread.line,
        "originalLine": thread.original_line,
        "diffSide": thread.side,
        "comments": operation.connection("comments", list(map(_comment, thread.comments))),
    }


def _comment(comment: ReviewComment) -> Json:
    # Here, unlike in REST, a bot's login has no suffix and a 64-bit id is a string.
    login = comment.author.removesuffix("[bot]")
    return {
        "id": f"PRRC_{comment.id}",
        "fullDatabaseId": str(comment.id),
        "body": comment.body,
        "diffHunk": comment.thread.diff_hunk,
        "createdAt": comment.created_at,
        "author": {"__typename": "User" if login == comment.author else "Bot", "login": login},
    }


ROUTE = endpoint(
    {
        "addReaction": add_reaction,
        "createCommitOnBranch": create_commit_on_branch,
        "resolveReviewThread": mark_review_thread,
        "reviewThreads": review_threads,
        "unresolveReviewThread": mark_review_thread,
    }
)
