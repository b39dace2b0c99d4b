"""Deliveries that GitHub really sent, signed and posted to the real service."""

import hmac
import json
import re
import uuid

import httpx
import pytest

from bot.conversation.events import job_for
from bot.sandbox.world import Sandbox
from tests.contract import descriptions

pytestmark = pytest.mark.tier2

ANY_HOST = re.compile(r"\b[a-z]+://[\w.:@-]+|\bgit@[\w.-]+:")
TAKEN, IGNORED = 202, 204


@pytest.fixture(scope="module")
def deliver(tmp_path_factory):
    """Every address in a payload is pointed at a sandbox, in which the jobs find nothing."""
    with Sandbox(tmp_path_factory.mktemp("examples")) as sandbox, httpx.Client() as client:
        url, secret = f"{sandbox.start_service().url}/webhook", sandbox.github.app.webhook_secret

        def deliver(event, payload):
            body = ANY_HOST.sub(sandbox.url, json.dumps(payload)).encode()
            headers = {
                "Content-Type": "application/json",
                "X-GitHub-Delivery": str(uuid.uuid4()),
                "X-GitHub-Event": event,
                "X-Hub-Signature-256": "sha256="
                + hmac.digest(secret.encode(), body, "sha256").hex(),
            }
            return client.post(url, content=body, headers=headers).status_code

        yield deliver


def examples(event, action):
    found = [p for name, p in descriptions.examples() if (name, p.get("action")) == (event, action)]
    assert found
    return [{"installation": {"id": 1}} | payload for payload in found]  # as an App gets them


def job(event, payload):
    return job_for(event, json.dumps(payload).encode(), "guid", "/drafthand")


def test_of_all_that_github_sends_only_a_few_events_start_a_job(deliver):
    answers = {
        (event, payload.get("action"), deliver(event, {"installation": {"id": 1}} | payload))
        for event, payload in descriptions.examples()
    }

    assert {answer for answer in answers if answer[-1] != IGNORED} == {
        ("check_suite", "rerequested", TAKEN),
        ("merge_group", "checks_requested", TAKEN),
        ("pull_request", "closed", TAKEN),
        ("pull_request", "opened", TAKEN),
        ("pull_request", "reopened", TAKEN),
        ("pull_request", "synchronize", TAKEN),
    }


@pytest.mark.parametrize(
    ("event", "action", "text", "place", "origin"),
    [
        ("issue_comment", "created", "comment", "issue", "comment"),
        ("pull_request_review_comment", "created", "comment", "pull_request", "thread"),
        ("pull_request_review", "submitted", "review", "pull_request", "review"),
    ],
)
def test_a_command_typed_into_a_real_payload_is_taken(deliver, event, action, text, place, origin):
    for payload in examples(event, action):
        payload[text] = payload[text] | {"body": "/drafthand status"}

        assert deliver(event, payload) == TAKEN
        taken = job(event, payload)
        assert (taken.name, taken.origin, taken.id) == ("status", origin, str(payload[text]["id"]))
        assert (taken.number, taken.sender) == (
            payload[place]["number"],
            payload["sender"]["login"],
        )


@pytest.mark.parametrize(
    ("action", "kind"), [("rerequested", "summary"), ("requested_action", "command")]
)
def test_a_click_on_one_of_our_checks_is_taken(deliver, action, kind):
    for payload in examples("check_run", action):
        payload["check_run"] = payload["check_run"] | {"external_id": "7"}

        assert deliver("check_run", payload) == TAKEN
        assert (job("check_run", payload).kind, job("check_run", payload).number) == (kind, 7)
