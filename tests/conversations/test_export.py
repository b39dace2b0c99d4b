"""Handing a release on, from a comment and from a terminal."""

import json
import os
import pty

import pytest

from bot.sandbox.github import faults
from tests import samples
from tests.samples import TOOLSHED
from tests.script import REQUIREMENTS

EXPORT = "/drafthand export issues release-pilot"
ROADMAP = "specifications/roadmap.yaml"


@pytest.fixture
def repo(new_repo):
    return new_repo(TOOLSHED)


def exported(repo):
    return [issue for issue in repo.issues if issue.author.endswith("[bot]")]


def test_the_accepted_release_becomes_issues_once_despite_lost_answers(repo, sandbox):
    proposed = samples.REQUIREMENTS.replace("with a code", "with a fingerprint")
    pr = repo.open_pull_request({REQUIREMENTS: proposed})
    sandbox.faults.once(faults.error_after, at="POST .*/milestones$")
    sandbox.faults.once(faults.error_after, at="POST .*/issues$")

    pr.comment(EXPORT)

    assert not sandbox.faults.pending
    reserve, locker, _ = exported(repo)
    assert (reserve.title, reserve.milestone) == ("Reserve a tool", "Pilot")
    assert "with a code" in locker.body
    assert "- [ ] When the reservation has ended, its code opens nothing." in locker.body
    assert "3 issues opened" in pr.bot_comments[-1].body

    repo.open_issue("A copy", locker.body, by="stranger")
    before = len(sandbox.calls)
    pr.comment(EXPORT)

    paths = [call.path.removeprefix(f"/repos/{repo.full_name}") for call in sandbox.calls[before:]]
    assert [path for path in paths if "issues" in path and "comments" not in path] == ["/issues"]
    assert len(repo.record.milestones) == 1
    assert "3 issues unchanged" in pr.bot_comments[-1].body


def test_a_later_export_changes_its_own_section_and_leaves_what_people_did(repo):
    asking = repo.open_issue("Plan the pilot")
    asking.comment(EXPORT)
    reserve, locker, remind = exported(repo)
    ticked = locker.body.replace("- [ ]", "- [x]")
    locker.edit(f"Mine above\n{ticked}\n\n- [ ] Mine below".replace("\n", "\r\n"))
    locker.record.title = "Lockers (started)"
    locker.close()
    revised = samples.REQUIREMENTS.replace("with a code", "with a PIN, says @team in #1")
    revised = revised.replace("Reserve a tool", "Book a tool").replace("Open the", "Unlock the")
    roadmap = samples.ROADMAP.replace(", req-remind-borrower", "").replace("Pilot", "Trial")
    repo.push({REQUIREMENTS: revised, ROADMAP: roadmap})

    asking.comment(EXPORT)

    assert locker.body.startswith("Mine above\r\n")
    assert locker.body.endswith("\r\n\r\n- [ ] Mine below")
    assert "with a PIN" in locker.body
    assert "@team" not in locker.body
    assert "- [x] When the reservation" in locker.body
    assert (locker.title, locker.state) == ("Lockers (started)", "closed")
    assert (reserve.title, reserve.milestone) == ("Book a tool", "Pilot")
    reply = asking.bot_comments[-1].body
    assert f"#{remind.number} `req-remind-borrower`" in reply.partition("No longer in")[2]

    repo.push({ROADMAP: roadmap.replace("[req-quick", "[req-remind-borrower, req-quick")})
    asking.comment("/drafthand export issues Whole town")

    assert remind.milestone == "Whole town"
    assert len(exported(repo)) == 4


def test_a_release_that_is_only_proposed_is_not_exported(repo):
    pr = repo.open_pull_request({ROADMAP: samples.ROADMAP.replace("release-town", "v2")})

    pr.comment("/drafthand export issues v2")

    assert "only from what has been merged into `main`" in pr.bot_comments[-1].body
    assert not exported(repo)


def test_in_a_comment_the_document_is_folded_and_implement_runs_nothing(repo):
    issue = repo.open_issue("Plan the pilot")

    issue.comment("/drafthand export markdown pilot")
    issue.comment("/drafthand implement pilot")

    document, advice = (comment.body for comment in issue.bot_comments)
    assert "</summary>\n\n```markdown\n# Toolshed: Pilot\n" in document
    assert "started nothing" in advice
    assert "`drafthand implement pilot`" in advice
    assert "docs/workflows/implement.yml" in advice


def test_even_on_a_screen_the_document_is_plain(terminal):
    terminal.write(TOOLSHED)
    screen, program = pty.openpty()

    assert terminal.spawn("export", "markdown", "req-quick-search", stdout=program).returncode == 0

    os.close(program)
    with os.fdopen(screen) as shown:
        assert shown.readline() == "# Toolshed: Quick search\n"


def test_a_terminal_says_where_issues_can_be_exported(terminal):
    result = terminal("export", "issues", "pilot", "--format", "json")

    assert result.returncode == 1
    assert "comment `/drafthand export issues pilot`" in json.loads(result.stdout)["message"]
