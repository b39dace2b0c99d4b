"""Check runs: how they are shown, and the webhooks that their buttons send."""

from bot.sandbox.github import payloads
from bot.sandbox.github.records import CheckRun, Json, Repository


def show(repo: Repository, run: CheckRun) -> Json:
    # GitHub leaves out pull requests from forks.
    pulls = [
        {
            "id": pull.id,
            "number": pull.number,
            "head": {"ref": pull.branch, "sha": pull.head_sha},
            "base": {"ref": pull.base, "sha": pull.base_sha},
        }
        for pull in repo.pulls
        if pull.head_sha == run.head_sha and pull.state == "open" and pull.head_repository is repo
    ]
    return payloads.identity("CR", run) | {
        "name": run.name,
        "head_sha": run.head_sha,
        "external_id": run.external_id,
        "status": run.status,
        "conclusion": run.conclusion,
        "started_at": run.created_at,
        "completed_at": run.updated_at if run.conclusion else None,
        "details_url": run.details_url or repo.site,
        "html_url": f"{repo.html_url}/runs/{run.id}",
        "output": {
            "title": run.title,
            "summary": run.summary,
            "text": run.text,
            "annotations_count": len(run.annotations),
        },
        "app": run.app,
        "pull_requests": pulls,
    }


def announce(repo: Repository, run: CheckRun, action: str, by: str, **more: object) -> None:
    payloads.announce(repo, "check_run", action, by, check_run=show(repo, run), **more)


def press(repo: Repository, run: CheckRun, identifier: str, by: str) -> None:
    offered = [action["identifier"] for action in run.actions if run.status == "completed"]
    if identifier not in offered:
        raise LookupError(f"The check has no button {identifier!r}, only {offered}.")
    announce(repo, run, "requested_action", by, requested_action={"identifier": identifier})


def rerun_suite(repo: Repository, run: CheckRun, by: str) -> None:
    shown = show(repo, run)
    shared = ["id", "head_sha", "status", "conclusion", "app", "pull_requests"]
    suite = {name: shown[name] for name in shared}
    payloads.announce(repo, "check_suite", "rerequested", by, check_suite=suite)
