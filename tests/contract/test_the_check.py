"""The check can fail: each kind of mistake is made on purpose, and must be named."""

import json
import subprocess
import sys
from typing import Literal

import pytest
from pydantic import create_model

from tests.contract import descriptions
from tests.contract.schemas import fields_sent, misreadings
from tests.contract.traffic import answer_faults, delivery_faults, request_faults, run_graphql

pytestmark = pytest.mark.tier2

REPO = "/repos/acme/toolshed"
CHECK = {"name": "Drafthand", "head_sha": "a" * 40, "conclusion": "success"}
BUTTON = {"identifier": "fix", "label": "Fix", "description": "Fix it"}
RESOLVE = "mutation ($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }"
A_MISTAKEN_TEST = """
from bot.adapters.github.api import Connection
from bot.adapters.github.app import App
from bot.sandbox.world import Sandbox

async def test_the_sandbox_lets_it_pass(tmp_path):
    with Sandbox(tmp_path) as sandbox:
        app, connection = sandbox.github.app, Connection(sandbox.github.api_url)
        await App(connection, str(app.id), app.pem).api.get("/app", colour="red")
"""


@pytest.mark.parametrize(
    ("method", "path", "query", "body", "named"),
    [
        ("GET", "/pull/1", {}, None, "no such endpoint"),
        ("PUT", "/pulls", {}, None, "no such endpoint"),
        ("GET", "/pulls/first", {}, None, "pull_number"),
        ("GET", "/pulls", {"status": "open"}, None, "no query parameter status"),
        ("GET", "/pulls", {"state": "merged"}, None, "'merged' is not one of"),
        ("GET", "/pulls", {}, {"state": "open"}, "takes no body"),
        ("POST", "/pulls", {}, None, "needs a body"),
        ("POST", "/pulls", {}, {"head": "draft"}, "'base' is a required"),
        (
            "POST",
            "/pulls/1/reviews",
            {},
            {"comments": [{"path": "a", "body": "b", "row": 1}]},
            "row",
        ),
        ("POST", "/check-runs", {}, CHECK | {"external_id": 7}, "not of type 'string'"),
        (
            "POST",
            "/check-runs",
            {},
            CHECK | {"actions": [BUTTON | {"label": "x" * 21}]},
            "too long",
        ),
    ],
)
def test_a_wrong_request_is_named(method, path, query, body, named):
    [fault] = request_faults(method, REPO + path, query, body)

    assert named in fault


@pytest.mark.parametrize(
    ("status", "answer", "named"),
    [
        (201, {}, "never answers 201"),
        (200, {"head": {"branch": "main"}}, "$.head.branch: GitHub has no such field"),
        (200, {"number": "1"}, "not of type 'integer'"),
    ],
)
def test_an_answer_that_only_the_sandbox_would_give_is_named(status, answer, named):
    [fault] = answer_faults("GET", f"{REPO}/pulls/1", status, json.dumps(answer))

    assert named in fault


def test_a_delivery_that_only_the_sandbox_would_send_is_named():
    [field] = delivery_faults("issue_comment", {"action": "created", "issue": {"head": {}}})
    [action] = delivery_faults("issue_comment", {"action": "submitted"})

    assert "$.issue.head" in field
    assert "no such event" in action


@pytest.mark.parametrize(
    ("query", "variables", "thread", "named"),
    [
        (RESOLVE.replace("{ id }", "{ resolved }"), {"id": "T"}, {}, "Cannot query field"),
        (RESOLVE, {}, {"id": "T"}, "$id"),
        (RESOLVE, {"id": "T", "why": ""}, {"id": "T"}, "$why is not declared"),
        (RESOLVE, {"id": "T"}, {"id": None}, "non-nullable"),
    ],
)
def test_a_wrong_graphql_exchange_is_named(query, variables, thread, named):
    _, [fault] = run_graphql(query, variables, {"resolveReviewThread": {"thread": thread}})

    assert named in fault


def test_a_graphql_field_that_was_not_asked_for_is_withheld():
    given = {"resolveReviewThread": {"thread": {"id": "T", "path": "brief.yaml"}}}

    answer, _ = run_graphql(RESOLVE, {"id": "T"}, given)

    assert answer == {"resolveReviewThread": {"thread": {"id": "T"}}}


def test_a_model_that_hopes_for_too_much_is_named():
    fields = {"body": str, "draft": bool, "state": Literal["open"], "title": list}
    hopeful = create_model("Pull", **fields, author=(str, ""))
    schema = descriptions.answer("GET /repos/{owner}/{repo}/pulls/{pull_number}")

    assert misreadings(hopeful, schema) == [
        "Pull.body may be None",
        "Pull.draft may be missing",
        "Pull.state may be 'closed'",
        "Pull.title may be '1'",
    ]
    assert {name for _, name in fields_sent(hopeful, schema)} == fields.keys()


def test_the_plugin_fails_a_test_that_passes_and_a_suite_with_gaps(tmp_path, request):
    (tmp_path / "test_mistake.py").write_text(A_MISTAKEN_TEST)
    options = ["-o", f"pythonpath={request.config.rootpath}", "--asyncio-mode=auto", "-n1"]
    command = [sys.executable, "-m", "pytest", *options, "-p", "tests.contract.plugin"]

    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert "1 passed, 1 error" in run.stdout
    assert "GET /app: GitHub has no query parameter colour" in run.stdout
    assert "No test has Drafthand call GET /api/v3/users/" in run.stdout
    assert "call GET /api/v3/app." not in run.stdout
