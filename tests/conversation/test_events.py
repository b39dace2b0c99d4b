import json

import pytest

from bot.conversation.events import job_for

LEAD = {"login": "lead", "type": "User"}
REPOSITORY = {
    "id": 1,
    "full_name": "acme/toolshed",
    "clone_url": "https://github.invalid/acme/toolshed.git",
    "html_url": "https://github.invalid/acme/toolshed",
    "default_branch": "main",
}
SIDE = {"ref": "main", "sha": "a" * 40, "repo": REPOSITORY}
PULL = {"number": 7, "state": "open", "title": "Plan", "html_url": "", "head": SIDE, "base": SIDE}
COMMENT = {"id": 2, "node_id": "C_2", "body": "/drafthand check", "html_url": "", "user": LEAD}
UNUSED = {"user": None, "assignee": None, "labels": None, "author_association": "TIME_TRAVELLER"}


def job(name, action, **parts):
    event = {"action": action, "installation": {"id": 3}, "repository": REPOSITORY, "sender": LEAD}
    return job_for(name, json.dumps(event | parts).encode(), "guid", "/drafthand")


@pytest.fixture(params=["issue_comment", "pull_request_review_comment", "pull_request_review"])
def command(request):
    """The job for a command, typed in each of the three places where it can be."""
    place = "issue" if request.param == "issue_comment" else "pull_request"
    is_review = request.param == "pull_request_review"
    action, text = ("submitted", "review") if is_review else ("created", "comment")
    return lambda pull=PULL, **changes: job(
        request.param, action, **{place: pull, text: COMMENT | changes}
    )


@pytest.mark.parametrize("changes", [{"user": None}, {"body": None}])
def test_a_comment_with_no_author_or_no_text_is_ignored(command, changes):
    assert command(**changes) is None


def test_a_kind_of_account_that_is_new_to_us_may_give_commands(command):
    assert command(user=LEAD | {"type": "Mannequin"}).sender == "lead"


def test_nulls_and_new_values_in_fields_we_do_not_use_change_nothing(command):
    assert command(PULL | UNUSED, reactions=None, state="novel") == command()


def test_a_command_is_taken_after_the_fork_was_deleted(command):
    assert command(PULL | {"head": SIDE | {"repo": None}, "body": None}).name == "check"


def test_a_pull_request_whose_fork_and_author_were_deleted_gets_its_summary():
    orphan = PULL | UNUSED | {"head": SIDE | {"repo": None}, "body": None}

    assert job("pull_request", "reopened", pull_request=orphan, sender=None).pull.from_fork


@pytest.mark.parametrize(
    ("name", "action", "parts"),
    [
        ("pull_request", "teleported", {"pull_request": PULL}),
        ("pull_request", "opened", {"pull_request": PULL | {"state": "hibernating"}}),
        ("issue_comment", "pinned", {"issue": PULL, "comment": COMMENT}),
        ("check_run", "rerequested", {"check_run": {"external_id": None}}),
        (
            "check_run",
            "requested_action",
            {"check_run": {"external_id": "7"}, "requested_action": {}},
        ),
        ("check_suite", "rerequested", {"check_suite": {"pull_requests": []}}),
        ("merge_party", "created", {"repository": None}),
    ],
)
def test_an_event_that_asks_for_nothing_we_know_is_ignored(name, action, parts):
    assert job(name, action, **parts) is None
