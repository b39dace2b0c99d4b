"""Commands are held at every point of their way, and the service is killed under all at once."""

import re
import threading
from collections import Counter

import pytest

from bot.sandbox.github.faults import after, error_before
from bot.sandbox.world import Sandbox
from tests.script import files, requirements, verdicts
from tests.service.waiting import until

READS = {
    "token": "POST /app/installations/{installation}/",
    "permission": "GET /repos/{repo}/collaborators/",
    "fetch": "POST /{repo}.git/git-upload-pack",
}
WRITES = {
    "reaction": "POST /repos/{repo}/.*/reactions",
    "progress": r"POST /repos/{repo}/issues/\d+/comments",
    "push": "POST /{repo}.git/git-receive-pack",
    "review": r"POST /repos/{repo}/pulls/\d+/reviews",
    "answer": "PATCH /repos/{repo}/issues/comments/",
    "check": "POST /repos/{repo}/check-runs",
}
POINTS = [
    *(f"before-{name}" for name in READS | WRITES),
    *(f"after-{name}" for name in WRITES),
    "during-draft",
    "during-judging",
]


class Crash:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.held = set()
        self.killed = threading.Event()
        self.model_calls = Counter()
        self.pulls = {point: self._open(point) for point in POINTS}
        self.commands = {}
        sandbox.model.fallback = self._answer

    def happen(self):
        service = self.sandbox.start_service()
        for point, pr in self.pulls.items():
            self.commands[point] = pr.comment(
                f"/drafthand generate requirements {point}", wait=False
            )
        until(lambda: self.held == set(POINTS))
        # These requests run beside the command, which goes on to its review.
        beside = [pr for point, pr in self.pulls.items() if re.search("reac|prog|answ", point)]
        until(lambda: all(pr.reviews for pr in beside))
        service.kill()
        self.killed.set()
        missed = self.pulls["after-check"].comment("/drafthand status", wait=False)
        self.sandbox.wait_for_deliveries()
        service.start()
        until(lambda: missed.reactions)
        self.sandbox.settle()
        self.log = service.log

    def _open(self, point):
        repo = self.sandbox.create_repository(f"{point}/toolshed", files("brief"))
        when, name = point.split("-")

        def lost(request):
            self._hold(point)
            return error_before(request)

        if pattern := (READS | WRITES).get(name):
            at = pattern.format(repo=repo.full_name, installation=repo.installation_id)
            self.sandbox.faults.once(
                lost if when == "before" else after(lambda: self._hold(point)), at
            )
        return repo.open_pull_request({"notes.txt": "To do\n"})

    def _hold(self, point):
        self.held.add(point)
        self.killed.wait(60)

    def _answer(self, request):
        point = re.search("|".join(POINTS), request.text)[0]
        step = "judging" if "verdicts" in request.schema["properties"] else "draft"
        self.model_calls[point, step] += 1
        if point == f"during-{step}":
            self._hold(point)
        return verdicts() if step == "judging" else requirements(id=f"req-{point}")


@pytest.fixture(scope="module")
def crash(tmp_path_factory):
    with Sandbox(tmp_path_factory.mktemp("crash")) as sandbox:
        crash = Crash(sandbox)
        crash.happen()
        return crash


def test_every_command_ends_with_one_commit_one_review_and_one_comment(crash):
    for point, pr in crash.pulls.items():
        command = crash.commands[point]
        answers = [each.body for each in pr.bot_comments if f"{command.id} -->" in each.body]
        assert (len(pr.commits), len(pr.reviews), len(answers)) == (2, 1, 1), point
        assert pr.reviews[0].commit_id == pr.head, point
        assert "Read the review" in answers[0], point
        assert command.reactions == ["eyes"], point
        assert pr.checks[-1].conclusion == "success", point
    assert "Traceback" not in crash.log


def test_only_the_model_calls_that_were_cut_short_are_made_again(crash):
    repeated = {call: times for call, times in crash.model_calls.items() if times != 1}

    assert repeated == {("during-draft", "draft"): 2, ("during-judging", "judging"): 2}


def test_a_command_given_while_the_service_was_down_is_found_and_answered(crash):
    assert len(crash.pulls["after-check"].bot_comments) == 2
