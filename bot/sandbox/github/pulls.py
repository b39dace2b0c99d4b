"""The life of a pull request: opened, following its branch, closed, merged or reverted."""

from typing import Literal

from bot.sandbox.github import payloads
from bot.sandbox.github.errors import Refusal, invalid
from bot.sandbox.github.git import Files, GitError
from bot.sandbox.github.issues import check_description
from bot.sandbox.github.records import Pull, Repository, timestamp
from bot.sandbox.github.reviews import move_threads

MergeMethod = Literal["merge", "squash", "rebase"]
UpdateMethod = Literal["merge", "rebase"]


def open_pull(
    repo: Repository,
    by: str,
    title: str,
    body: str | None,
    base: str,
    branch: str,
    source: Repository,
    draft: bool = False,
) -> Pull:
    check_description(title, body)
    number = len(repo.issues) + 1
    pull = Pull(
        number, by, title, body, base=base, branch=branch, head_repository=source, draft=draft
    )
    _check_branches(repo, pull)
    _follow_head(repo, pull)
    if not pull.commits:
        raise invalid("PullRequest", "head", f"No commits between {pull.base} and {pull.branch}")
    repo.issues[pull.number] = pull
    _announce(repo, pull, "opened", by)
    return pull


def set_state(repo: Repository, pull: Pull, state: str, by: str) -> None:
    if state == pull.state:
        return
    if state == "open":
        if pull.merged_by:
            raise invalid("PullRequest", "state", "A merged pull request cannot be reopened")
        _check_branches(repo, pull)
        _follow_head(repo, pull)
    pull.state, pull.updated_at = state, timestamp()
    _announce(repo, pull, "reopened" if state == "open" else "closed", by)


def push(
    repo: Repository, branch: str, start: str | None, files: Files, message: str, by: str
) -> str:
    """Commit to a branch, which begins at `start` if it is new."""
    sha = repo.git.commit(branch, repo.branches.get(branch, start), files, message, by)
    notice_push(repo, by)
    return sha


def notice_push(pushed: Repository, by: str) -> None:
    """Bring open pull requests up to date with branches that have moved or gone."""
    pushed.branches = pushed.git.branches()
    repo = pushed.parent or pushed
    for pull in repo.pulls:
        if pull.state == "closed":
            continue
        before, after = pull.head_sha, pull.head_repository.branches.get(pull.branch)
        if after is None or pull.base not in repo.branches:
            set_state(repo, pull, "closed", by)
        elif after != before:
            _follow_head(repo, pull)
            _announce(repo, pull, "synchronize", by, before=before, after=after)


def merge(repo: Repository, pull: Pull, method: MergeMethod, by: str) -> str:
    if pull.state == "closed":
        raise Refusal(405, "Pull Request is not mergeable")
    tip, head = repo.branches[pull.base], pull.head_sha
    source = f"{pull.head_repository.owner}/{pull.branch}"
    merged = f"Merge pull request #{pull.number} from {source}\n\n{pull.title}"
    bullets = [f"* {commit.message}" for commit in pull.commits]
    squashed = "\n\n".join([f"{pull.title} (#{pull.number})", *bullets])
    steps = {
        "merge": [["merge", "--no-ff", "-m", merged, head]],
        "squash": [["merge", "--squash", head], ["commit", "--allow-empty", "-m", squashed]],
        "rebase": [["rebase", "--force-rebase", tip, head]],
    }
    sha = _build(repo, pull.base, steps[method], "Pull Request has merge conflicts")
    pull.merge_commit_sha, pull.merged_by, pull.base_sha = sha, by, tip
    set_state(repo, pull, "closed", by)
    notice_push(repo, by)
    return sha


def update_branch(repo: Repository, pull: Pull, method: UpdateMethod, by: str) -> None:
    tip, message = repo.branches[pull.base], f"Merge branch '{pull.base}' into {pull.branch}"
    step = ["merge", "-m", message, tip] if method == "merge" else ["rebase", tip]
    _build(pull.head_repository, pull.branch, [step], "Merge conflict between base and head")
    notice_push(pull.head_repository, by)


def enqueue(repo: Repository, pull: Pull, by: str) -> str:
    """Make a merge queue's candidate for one pull request, and ask for its checks."""
    base = repo.branches[pull.base]
    branch = f"gh-readonly-queue/{pull.base}/pr-{pull.number}-{base}"
    steps = [["reset", "--hard", base], ["merge", "--no-ff", "-m", pull.title, pull.head_sha]]
    head = _build(repo, branch, steps, "Pull request is not mergeable")
    group = {"base_sha": base, "head_sha": head, "head_ref": f"refs/heads/{branch}"}
    payloads.announce(repo, "merge_group", "checks_requested", by, merge_group=group)
    return head


def revert(repo: Repository, pull: Pull, by: str) -> Pull:
    branch, title = f"revert-{pull.number}-{pull.branch}", f'Revert "{pull.title}"'
    landed = repo.git.run("rev-list", "--first-parent", f"{pull.base_sha}..{pull.merge_commit_sha}")
    steps = [
        ["reset", "--hard", repo.branches[pull.base]],
        ["revert", "--no-commit", "--mainline=1", *landed.split()],
        ["commit", "-m", title],
    ]
    _build(repo, branch, steps, "Sorry, this pull request couldn't be reverted automatically")
    notice_push(repo, by)
    body = f"Reverts {repo.full_name}#{pull.number}"
    return open_pull(repo, by, title, body, pull.base, branch, repo)


def _build(repo: Repository, branch: str, steps: list[list[str]], on_conflict: str) -> str:
    """Run git commands in a work tree, and move the branch to where they end."""
    with repo.git.checkout(repo.branches.get(branch, "HEAD")) as tree:
        try:
            for step in steps:
                tree.run(*step)
        except GitError as error:
            raise Refusal(405, on_conflict, [str(error)]) from error
        sha = tree.run("rev-parse", "HEAD")
    repo.git.run("update-ref", f"refs/heads/{branch}", sha)
    return sha


def _check_branches(repo: Repository, pull: Pull) -> None:
    source = pull.head_repository
    if pull.base not in repo.branches:
        raise invalid("PullRequest", "base", f"No branch named {pull.base}")
    if pull.branch not in source.branches:
        raise invalid("PullRequest", "head", f"No branch named {pull.branch}")
    taken = {(p.head_repository, p.branch, p.base) for p in repo.pulls if p.state == "open"}
    if (source, pull.branch, pull.base) in taken:
        message = f"A pull request already exists for {source.owner}:{pull.branch}."
        raise invalid("PullRequest", "head", message)


def _follow_head(repo: Repository, pull: Pull) -> None:
    source, ref = pull.head_repository, f"refs/pull/{pull.number}/head"
    before, after = pull.head_sha, source.branches[pull.branch]
    if source is repo:
        repo.git.run("update-ref", ref, after)
    else:
        repo.git.run("fetch", str(source.git.path), f"+{after}:{ref}")
    pull.head_sha, pull.base_sha, pull.updated_at = after, repo.branches[pull.base], timestamp()
    pull.commits = repo.git.log(f"{pull.base_sha}..{after}")
    move_threads(repo, pull.threads, before, after)


def _announce(repo: Repository, pull: Pull, action: str, by: str, **more: object) -> None:
    parts = {"number": pull.number, "pull_request": payloads.pull(repo, pull)}
    payloads.announce(repo, "pull_request", action, by, **parts, **more)
