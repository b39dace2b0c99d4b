"""`cancel`, and what the stopped command says."""

import threading

import pytest

from bot.sandbox.github.faults import before
from tests.script import meanwhile, requirements, verdicts
from tests.service.waiting import until


@pytest.fixture
def go_on():
    event = threading.Event()
    yield event
    event.set()


def answer_to(pr, command):
    return next((each.body for each in pr.bot_comments if f"{command.id} -->" in each.body), "")


def test_it_stops_a_draft_without_waiting_and_the_line_moves_on(pr, model, go_on):
    model.answers(meanwhile(go_on.wait, requirements()))
    running = pr.comment("/drafthand generate requirements", wait=False)
    waiting = pr.comment("/drafthand help", wait=False)
    until(lambda: model.requests)

    stranger = pr.comment("/drafthand cancel", by="stranger", wait=False)
    until(lambda: "write access" in answer_to(pr, stranger))
    cancel = pr.comment("/drafthand cancel")

    assert "Told `/drafthand generate` to stop" in answer_to(pr, cancel)
    assert "**Cancelled by lead.** No commit had landed" in answer_to(pr, running)
    assert "/drafthand status" in answer_to(pr, waiting)
    assert (len(pr.commits), pr.reviews) == (1, [])


def test_a_push_that_was_under_way_is_reported(sandbox, pr, model):
    def cancel():
        command = pr.comment("/drafthand cancel", wait=False)
        until(lambda: answer_to(pr, command))

    sandbox.faults.once(before(cancel), at="POST .*git-receive-pack")
    model.answers(requirements())

    running = pr.comment("/drafthand generate requirements")

    assert "It had pushed 1 commit" in answer_to(pr, running)
    assert pr.head in answer_to(pr, running)
    assert not pr.reviews


def test_one_that_arrives_late_spares_a_later_command(sandbox, pr, model, go_on):
    sandbox.faults.drop_delivery("issue_comment")
    cancel = pr.comment("/drafthand cancel")
    late = sandbox.deliveries[-1]
    model.answers(meanwhile(go_on.wait, requirements()), verdicts())
    pr.comment("/drafthand generate requirements", wait=False)
    until(lambda: model.requests)

    sandbox.redeliver(late, wait=False)
    until(lambda: "nothing to cancel" in answer_to(pr, cancel))
    go_on.set()
    sandbox.settle()

    assert len(pr.reviews) == 1
