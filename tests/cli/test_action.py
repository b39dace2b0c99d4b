"""The Action, given the sandbox's events and a workflow's token."""

import os
import signal
import threading
from argparse import Namespace
from itertools import count

import pytest

from bot.adapters.github.remote import marker
from bot.cli import action
from bot.sandbox.github.auth import Token
from bot.sandbox.github.faults import after
from bot.sandbox.world import Sandbox
from bot.views.markdown import progress_text
from tests import samples
from tests.cli.variables import only
from tests.cli.workflow import Workflow
from tests.script import REQUIREMENTS, files, meanwhile, requirement, requirements, verdicts

BRIEF = "specifications/brief.yaml"
REWORDED = {BRIEF: samples.BRIEF.replace("Nineteen loans", "Eighteen loans")}
BROKEN = {REQUIREMENTS: "requirements:\n  - id: req-a\n    statment: Oops.\n"}
GENERATE = "/drafthand generate requirements"
_names = count(1)


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    """With no service, so that only the Action answers."""
    with Sandbox(tmp_path_factory.mktemp("action")) as sandbox:
        yield sandbox


@pytest.fixture
def repo(sandbox, model):
    return sandbox.create_repository(f"acme/toolshed-{next(_names)}", files("brief"))


@pytest.fixture
def workflow(sandbox, repo, tmp_path):
    return Workflow(sandbox, repo, tmp_path)


def test_a_command_lands_and_the_new_head_is_checked_and_a_rerun_repeats_nothing(
    pr, model, workflow
):
    command = pr.comment(GENERATE)
    model.answers(requirements(), verdicts())

    workflow.run()

    assert command.reactions == ["eyes"]
    assert pr.commits[-1].trailers["Drafthand-Playbook"] == "requirements"
    assert [review.author for review in pr.reviews] == ["github-actions[bot]"]
    assert [(check.conclusion, check.buttons) for check in pr.checks] == [("success", [])]
    said = [comment.body for comment in pr.bot_comments]

    workflow.run(attempt=2)

    assert (len(pr.commits), len(pr.reviews), len(model.requests)) == (2, 1, 2)
    assert [comment.body for comment in pr.bot_comments] == said


def test_generate_on_an_issue_goes_on_in_the_pull_request_it_opens(repo, model, workflow):
    repo.open_issue("Renewals", "Borrowers want to keep a tool longer.").comment(GENERATE)
    model.answers(requirements(), verdicts())

    workflow.run()

    [pr] = repo.pull_requests
    assert "req-renew-loan" in pr.read(REQUIREMENTS)
    assert (len(pr.reviews), len(pr.checks)) == (1, 1)


def test_a_merge_group_gets_its_check(repo, workflow):
    pr = repo.open_pull_request(BROKEN)
    group = pr.enqueue()

    workflow.run()

    assert [check.conclusion for check in pr.checks_on(group)] == ["failure"]


def test_two_commands_that_overlap_both_land(pr, model, workflow):
    pr.comment(GENERATE)

    def second_command():
        pr.comment(GENERATE)
        model.answers(requirements(requirement("req-reserve")), verdicts(), verdicts())
        workflow.run()

    model.answers(meanwhile(second_command, requirements()))

    workflow.run()

    assert all(id in pr.read(REQUIREMENTS) for id in ("req-renew-loan", "req-reserve"))
    assert len(pr.reviews) == 2


def test_a_cancelled_run_leaves_no_progress_showing(pr, model, workflow, sandbox):
    pr.comment(GENERATE)
    showing, stopped = threading.Event(), threading.Event()
    sandbox.faults.once(after(showing.set), at=f"POST .*/issues/{pr.number}/comments")

    def cancel():
        showing.wait(30)
        os.kill(os.getpid(), signal.SIGINT)
        stopped.wait(30)

    model.answers(meanwhile(cancel, requirements()))

    with pytest.raises(KeyboardInterrupt):
        workflow.run()
    stopped.set()

    [reply] = pr.bot_comments
    assert "stopped before it had finished" in reply.body
    assert len(pr.commits) == 1


@pytest.mark.parametrize("pushed", [True, False])
def test_a_rerun_after_a_lost_runner_starts_again_only_if_nothing_was_pushed(pr, workflow, pushed):
    start = pr.head
    command = pr.comment("/drafthand refresh")
    workflow.run()
    [reply] = pr.bot_comments
    reply.body = marker("reply", "comment", command.id) + progress_text(["Refreshing"])
    if not pushed:
        pr.force_push(start, by="github-actions[bot]")

    workflow.run(attempt=2)

    assert (len(pr.commits), pr.bot_comments) == (2, [reply])
    assert ("stopped before it had finished" if pushed else pr.head[:7]) in reply.body


def test_a_rerun_ends_the_progress_in_the_pull_request_that_an_issue_led_to(
    sandbox, repo, model, workflow
):
    command = repo.open_issue("Renewals").comment(GENERATE)
    event = sandbox.deliveries[-1]
    model.answers(requirements(), verdicts())
    workflow.run()
    [reply] = repo.pull_requests[0].bot_comments
    reply.body = marker("reply", "comment", command.id) + progress_text(["Judging"])

    workflow.run(attempt=2, delivery=event)

    assert "stopped before it had finished" in reply.body


def test_a_revert_gets_the_summary_that_opening_it_would_have_set_off(repo, workflow):
    merged = repo.open_pull_request(REWORDED)
    merged.merge("squash")
    merged.comment("/drafthand revert")

    workflow.run()

    revert = repo.pull_requests[-1]
    assert "changed 1 goal" in revert.bot_comments[0].body
    assert [check.conclusion for check in revert.checks] == ["success"]


def test_with_an_apps_token_it_is_that_app_and_leaves_the_check_to_the_next_run(
    pr, workflow, sandbox
):
    app = sandbox.github.app
    token = app.issue(Token(app.login, app.installations["acme"], app.permissions, None))
    pr.comment("/drafthand refresh")

    workflow.run(GITHUB_TOKEN=token.secret, DRAFTHAND_APP_SLUG=app.slug)

    assert "drafthand[bot]" in pr.commits[-1].author
    assert pr.checks == []


def test_a_pull_request_gets_one_summary_however_often_its_run_is_repeated(repo, workflow):
    pr = repo.open_pull_request(BROKEN)

    workflow.run()
    workflow.run(attempt=2)

    [summary] = pr.bot_comments
    assert "statment" in summary.body
    assert pr.checks[-1].conclusion == "failure"


def test_a_fork_gets_its_report_in_the_job_summary(repo, workflow):
    pr = repo.open_pull_request(REWORDED, fork=True)

    workflow.run(read_only=True)

    assert "changed 1 goal" in workflow.summary.read_text()
    assert (pr.bot_comments, pr.checks) == ([], [])


def test_a_fork_fails_the_job_where_the_check_would_fail(repo, workflow):
    repo.open_pull_request(BROKEN, fork=True)

    with pytest.raises(SystemExit, match="A changed file is invalid"):
        workflow.run(read_only=True)

    assert "statment" in workflow.summary.read_text()


def test_a_command_that_cannot_be_answered_fails_the_job_and_says_why(repo, workflow):
    repo.open_pull_request(REWORDED, fork=True).review("/drafthand help")

    with pytest.raises(SystemExit, match="comment in the conversation instead"):
        workflow.run(read_only=True)


def test_a_stranger_causes_no_model_call_and_no_push(pr, model, workflow):
    pr.comment(GENERATE, by="stranger")

    workflow.run()

    assert "write access" in pr.bot_comments[0].body
    assert (model.requests, len(pr.commits), pr.checks) == ([], 1, [])


def test_cancel_in_a_thread_says_once_how_to_cancel_a_run(pr, workflow):
    thread = pr.start_thread("notes.txt", 1, "Too slow.")
    thread.reply("/drafthand cancel")

    workflow.run()
    workflow.run(attempt=2)

    [_, _, answer] = thread.comments
    assert "Cancel it on the Actions tab" in answer.body


def test_implement_is_left_to_its_own_workflow_only_if_there_is_one(repo, pr, workflow, request):
    pr.comment("/drafthand implement r1")
    workflow.run()
    own = (request.config.rootpath / "docs/workflows/implement.yml").read_text()
    repo.push({".github/workflows/build.yml": own})
    command = pr.comment("/drafthand implement r1")
    workflow.run()

    [advice] = pr.bot_comments
    assert "docs/workflows/implement.yml" in advice.body
    assert command.reactions == ["eyes"]


def test_a_comment_with_no_command_costs_no_request(pr, workflow, sandbox):
    pr.comment("> /drafthand undo")
    calls = len(sandbox.calls)

    workflow.run()

    assert len(sandbox.calls) == calls


def test_outside_a_workflow_it_says_what_is_missing():
    with only({}), pytest.raises(SystemExit, match="GITHUB_EVENT_NAME is not set"):
        action.run(Namespace(job="respond"))
