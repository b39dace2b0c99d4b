"""The check run on a pull request's head."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.adapters.github.api import Json
from bot.adapters.github.remote import Remote
from families.findings import Finding

NAME = "Drafthand"
MOST_ANNOTATIONS = 50  # as many as one request takes
_LEVELS = {"invalid": "failure", "dangling": "warning", "gap": "notice"}


@dataclass(frozen=True)
class Button:
    identifier: str
    label: str
    description: str


@dataclass(frozen=True)
class Check:
    conclusion: Literal["success", "failure", "neutral"]
    title: str
    summary: str
    findings: Sequence[Finding] = ()
    buttons: Sequence[Button] = ()


async def publish_check(remote: Remote, number: int, commit: str, check: Check) -> None:
    """Create it already concluded, so that no check is ever left running."""
    body = {
        "name": NAME,
        "head_sha": commit,
        "external_id": str(number),  # a fork's check events name no pull request
        "conclusion": check.conclusion,
        "actions": [vars(button) for button in check.buttons],
        "output": {
            "title": check.title,
            "summary": check.summary,
            "annotations": [_annotation(finding) for finding in check.findings[:MOST_ANNOTATIONS]],
        },
    }

    async def recover() -> Json | None:
        run = await latest_check(remote, commit)
        said = run and (run["conclusion"], run["output"]["summary"])
        return run if said == (check.conclusion, check.summary) else None

    await remote.api.create(f"{remote.path}/check-runs", body, recover)


async def latest_check(remote: Remote, commit: str) -> Json | None:
    listing = await remote.api.get(f"{remote.path}/commits/{commit}/check-runs", check_name=NAME)
    ours = (
        run for run in listing["check_runs"] if f"{run['app']['slug']}[bot]" == remote.bot.login
    )
    return next(ours, None)


def _annotation(finding: Finding) -> Json:
    return {
        "path": finding.file,
        "start_line": finding.line,
        "end_line": finding.line,
        "annotation_level": _LEVELS[finding.kind],
        "title": finding.rule,
        "message": str(finding)[:4000],
    }
