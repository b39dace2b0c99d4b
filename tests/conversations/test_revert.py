"""`revert` opens a pull request that takes a merged one back, and keeps what came later."""

import pytest

from tests import samples
from tests.script import REQUIREMENTS, files

REVERT = "/drafthand revert"
PAGE = "specifications/pages/requirements.md"


@pytest.fixture
def repo(new_repo):
    return new_repo(files("brief", "requirements"))


def plus(text, id):
    return {REQUIREMENTS: f"{text}  - id: {id}\n    statement: It works.\n"}


@pytest.mark.parametrize("method", ["merge", "squash", "rebase"])
def test_a_merged_pull_request_is_taken_back_and_later_work_stays(repo, method):
    pr = repo.open_pull_request(plus(samples.REQUIREMENTS, "req-one"), wait=False)
    pr.push(plus(pr.read(REQUIREMENTS), "req-two") | {"app.py": ""}, "Add another", wait=False)
    brief = samples.BRIEF.replace("40%", "45%")
    repo.push({"specifications/brief.yaml": brief}, "Just before the merge", wait=False)
    pr.merge(method, wait=False)
    later = repo.open_pull_request(plus(repo.read(REQUIREMENTS), "req-later"), wait=False)
    later.merge(method, wait=False)

    pr.comment(REVERT)

    revert = repo.pull_requests[-1]
    assert revert.url in pr.bot_comments[-1].body
    assert "It removes 2 requirements" in pr.bot_comments[-1].body
    assert "`app.py`" in pr.bot_comments[-1].body
    assert revert.commits[0].parents == [repo.branches["main"]]
    assert revert.read(REQUIREMENTS) == plus(samples.REQUIREMENTS, "req-later")[REQUIREMENTS]
    assert revert.read("specifications/brief.yaml") == brief
    assert "app.py" in revert.paths
    assert "req-later" in revert.read(PAGE)
    assert "removed 2 requirements" in revert.bot_comments[0].body


def test_asking_twice_points_to_the_open_revert_and_reverting_it_restores_the_work(repo):
    work = plus(samples.REQUIREMENTS, "req-one")
    pr = repo.open_pull_request(work, wait=False)
    pr.merge("squash", wait=False)
    pr.comment(REVERT, wait=False)
    pr.comment(REVERT)
    _, revert = repo.pull_requests
    assert f"({revert.url}) is already open" in pr.bot_comments[-1].body

    revert.merge(wait=False)
    pr.comment(REVERT, wait=False)
    revert.comment(REVERT)

    assert "left to take back" in pr.bot_comments[-1].body
    _, _, restoration = repo.pull_requests
    assert restoration.read(REQUIREMENTS) == work[REQUIREMENTS]


def test_items_edited_since_are_listed_and_left_and_stranded_ones_are_named(repo):
    reworded = samples.REQUIREMENTS.replace("reminds", "texts")
    both = plus(plus(reworded, "req-cited")[REQUIREMENTS], "req-edited")
    pr = repo.open_pull_request(both, wait=False)
    pr.merge(wait=False)
    roadmap = samples.ROADMAP.replace("[req-quick-search]", "[req-cited]")
    edited = both[REQUIREMENTS].replace("Remind the", "Nudge the") + "    priority: must\n"
    repo.push({REQUIREMENTS: edited, "specifications/roadmap.yaml": roadmap}, wait=False)

    pr.comment(REVERT)

    left, stranded = pr.bot_comments[-1].body.split("Edited since")[1].split("Stranded")
    assert "req-edited" in left
    assert "keeping later edits:** `req-remind-borrower`" in left
    assert "release-town" in stranded
    kept = plus(samples.REQUIREMENTS.replace("Remind the", "Nudge the"), "req-edited")[REQUIREMENTS]
    assert repo.pull_requests[-1].read(REQUIREMENTS) == kept + "    priority: must\n"


def test_a_stacked_pull_request_is_taken_back_without_the_one_below_it(repo):
    below = repo.open_pull_request(plus(samples.REQUIREMENTS, "req-below"), wait=False)
    above = repo.open_pull_request({"notes.txt": ""}, wait=False)
    above.force_push(below.head, wait=False)
    above.push(plus(below.read(REQUIREMENTS), "req-above"), wait=False)
    below.merge("rebase", wait=False)
    above.merge("rebase", wait=False)

    above.comment(REVERT)

    assert repo.pull_requests[-1].read(REQUIREMENTS) == below.read(REQUIREMENTS)


def test_before_the_merge_it_points_to_undo_and_after_it_undo_points_back(pr):
    pr.comment(REVERT)
    assert "`undo` takes a run back" in pr.bot_comments[-1].body

    pr.merge(wait=False)
    pr.comment("/drafthand sync")
    assert "`revert` opens one" in pr.bot_comments[-1].body
