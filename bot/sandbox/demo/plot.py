"""What the people in the story do. They react to what they find, since a live model may differ."""

import re
from collections.abc import Iterator

from bot.sandbox.demo.script import QUIET_HOURS, QUIET_HOURS_ANSWER, STORY
from bot.sandbox.people.pull_request import PullRequest
from bot.sandbox.people.repository import Repository
from bot.sandbox.people.thread import Thread

REPOSITORY = "foodbank/understudy"
README = {"README.md": "# Understudy\n\nFinds cover when a volunteer drops out.\n"}

# A requirement as Drafthand writes it, from its id down to its priority.
_PRIORITY = re.compile(r"^  - id: (\S+)\n(?:    .*\n|\n)*?    priority: (\w+)$", re.MULTILINE)


def begin(repo: Repository, *, wait: bool = True) -> None:
    title, _, words = (STORY / "intent.md").read_text(encoding="utf-8").partition("\n\n")
    repo.open_issue(title.removeprefix("# "), words).comment("/drafthand generate", wait=wait)


def scenes(repo: Repository, folder: str) -> Iterator[str]:
    """Yields each scene's title, then plays it."""
    yield "An issue becomes a specification"
    begin(repo)
    if not (repo.pull_requests and repo.pull_requests[0].reviews):
        return
    draft = repo.pull_requests[0]
    if doubts := [thread for thread in draft.threads if not _is_question(thread)]:
        yield "The judge's doubt is fixed in its thread"
        doubts[0].reply("/drafthand fix")
    if questions := [t for t in draft.threads if _is_question(t) and not t.resolved]:
        yield "An open question gets its answer"
        answer = QUIET_HOURS_ANSWER if QUIET_HOURS in questions[0].body else ""
        questions[0].reply(f"/drafthand fix {answer}".strip())
    yield "Merging accepts it"
    draft.merge()
    yield from _second_thoughts(repo, f"{folder}/requirements.yaml")


def _second_thoughts(repo: Repository, path: str) -> Iterator[str]:
    ids = [id for id, _ in _PRIORITY.findall(repo.read(path))] if path in repo.paths else []
    if len(ids) < 2:
        return
    regretted = "req-cap-asks" if "req-cap-asks" in ids else ids[0]
    ids.remove(regretted)
    later = "req-monthly-summary" if "req-monthly-summary" in ids else ids[-1]
    yield "A hand edit shows what it touches, with no model call"
    regret = _reprioritise(repo, path, regretted, by="engineer")
    yield "Other work follows, in the same file"
    _reprioritise(repo, path, later, by="lead")
    yield "The first edit is taken back, and the later one stays"
    regret.comment("/drafthand revert")
    if (revert := repo.pull_requests[-1]).state == "open":
        revert.merge()


def _reprioritise(repo: Repository, path: str, id: str, by: str) -> PullRequest:
    text = repo.read(path)
    found = next(found for found in _PRIORITY.finditer(text) if found[1] == id)
    priority = "could" if found[2] == "should" else "should"
    edited = text[: found.start(2)] + priority + text[found.end(2) :]
    pull = repo.open_pull_request({path: edited}, title=f"Make {id} a {priority}-have", by=by)
    pull.comment("/drafthand refresh", by=by)
    pull.merge()
    return pull


def _is_question(thread: Thread) -> bool:
    return thread.path.endswith("/questions.yaml")
