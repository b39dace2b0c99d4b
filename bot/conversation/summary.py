"""What a pull request does to the specification, and the check that follows. Git alone says."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.adapters.github.checks import MOST_ANNOTATIONS, Button, Check
from bot.adapters.github.models import PullRequest
from bot.commands.diff import Comparison, comparison
from bot.conversation.desk import Desk, Tips
from bot.conversation.overlap import Overlap
from bot.engine.config import CONFIG_PATHS, Config, ConfigError
from bot.engine.refusal import Refusal
from bot.pages.derived import derive
from bot.views.markdown import render
from bot.views.place import Place
from families.findings import Finding

_JUDGE = Button("judge", "Judge", "Ask the judge for its verdicts")
_REFRESH = Button("refresh", "Refresh pages", "Recompute the readable pages")
_SYNC = Button("sync", "Sync", "Merge the base branch item by item")


@dataclass(frozen=True)
class Summary:
    comparison: Comparison
    place: Place
    paths: set[str]
    """What the pull request changes, in the specification and the configuration."""
    mistakes: Sequence[Finding]
    behind: bool
    stale: bool
    reviewed: bool
    """Drafthand wrote all of it, and has said all this in its reviews."""
    overlaps: Sequence[Overlap] = ()

    @property
    def text(self) -> str:
        return render(self.comparison, self.place, "summary", summary=self)

    @property
    def failures(self) -> list[Finding]:
        findings = *self.comparison.introduced, *self.comparison.older
        return [
            f for f in (*self.mistakes, *findings) if f.kind == "invalid" and f.file in self.paths
        ]


async def summary_of(pull: PullRequest | None, tips: Tips, desk: Desk) -> Summary | None:
    """None if the pull request leaves the specification alone, and breaks no configuration."""
    git, folder = desk.clone, await folder_of(tips, desk)
    fork_point = await git.merge_base(tips.base, tips.head)
    paths = await git.changed(fork_point, tips.head, [folder, *CONFIG_PATHS])
    if not paths:
        return None
    moved_to, mistakes = await _configuration(tips.head, paths, folder, desk)
    if moved_to:
        paths |= await git.changed(fork_point, tips.head, [moved_to])
    elif not mistakes and not any(path.startswith(f"{folder}/") for path in paths):
        return None
    before = await git.specification(fork_point, folder)
    after, on_base, commits = await asyncio.gather(
        git.specification(tips.head, moved_to) if moved_to else git.version(before, tips.head),
        git.changed(fork_point, tips.base, [folder]),
        git.log(f"{tips.base}..{tips.head}", paths=[folder, *CONFIG_PATHS]),
    )
    compared = await asyncio.to_thread(comparison, before, after, datetime.now(UTC).date())
    writable = desk.obstacle(pull) is None and not moved_to  # commands use the old folder
    return Summary(
        compared,
        desk.place(tips.head, after),
        paths,
        mistakes,
        behind=writable and bool(on_base & paths),
        stale=writable and bool(await asyncio.to_thread(derive, after)),
        reviewed=all(commit.author == desk.remote.bot.login for commit in commits)
        and not (pull and pull.head.ref.startswith("drafthand/revert-")),
    )


async def folder_of(tips: Tips, desk: Desk) -> str:
    """If the default branch's configuration is broken, this may be the pull request to mend it."""
    for commit in (tips.default, tips.head):
        with suppress(ConfigError):
            return (await desk.config(commit)).folder
    return Config().folder


async def _configuration(
    head: str, paths: set[str], folder: str, desk: Desk
) -> tuple[str | None, list[Finding]]:
    """The folder that a pull request moves the specification to, and the mistakes it makes."""
    if all(path.startswith(f"{folder}/") for path in paths):
        return None, []
    try:
        proposed = (await desk.config(head)).folder
    except ConfigError as error:
        return None, [finding for finding in error.findings if finding.file in paths]
    return (None if proposed == folder else proposed), []


def check_for(summary: Summary | None) -> Check:
    if summary is None:
        return Check("success", "No change to the specification", "There is nothing to check.")
    failures = summary.failures
    others = [
        finding
        for finding in summary.comparison.introduced
        if finding not in failures[:MOST_ANNOTATIONS]
    ]
    offered = {
        _JUDGE: bool(summary.comparison) and not failures,
        _REFRESH: summary.stale and not failures,
        _SYNC: summary.behind,
    }
    return Check(
        "failure" if failures else "success",
        "A changed file is invalid" if failures else "The changed files are valid",
        summary.text,
        findings=[*failures, *others],
        buttons=[button for button, useful in offered.items() if useful],
    )


def not_checked(refusal: Refusal, desk: Desk) -> Check:
    """A required check must not be left waiting."""
    return Check("neutral", "Not checked", desk.explain(refusal))
