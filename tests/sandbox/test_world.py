import sys
import time
from pathlib import Path

import httpx
import jwt
import pytest

from bot.sandbox.service import ServiceError
from bot.sandbox.world import Sandbox


@pytest.fixture
def sandbox(tmp_path, monkeypatch):
    stub = Path(__file__).with_name("stub_service.py")
    monkeypatch.setattr("bot.sandbox.service.COMMAND", [sys.executable, "-S", str(stub)])
    with Sandbox(tmp_path) as sandbox:
        yield sandbox


@pytest.fixture
def issue(sandbox):
    return sandbox.create_repository("acme/slipway", {}).open_issue("An idea")


def as_app(sandbox):
    app, now = sandbox.github.app, int(time.time())
    token = jwt.encode({"iss": str(app.id), "iat": now, "exp": now + 60}, app.pem, "RS256")
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=sandbox.github.api_url, headers=headers, verify=False)


def test_an_action_returns_once_a_service_has_finished_with_its_webhook(sandbox, issue):
    services = [sandbox.start_service(), sandbox.start_service()]

    issue.comment("Première", wait=False)
    issue.comment("Second")

    assert [delivery.status for delivery in sandbox.deliveries] == [202, 202]
    for service, delivery in zip(services, sandbox.deliveries, strict=True):
        assert f"finished {delivery.guid}" in service.log


def test_missed_deliveries_are_listed_and_can_be_asked_for_again(sandbox, issue):
    issue.comment("Before there was a service")
    service = sandbox.start_service()
    sandbox.faults.drop_delivery("issue_comment")
    issue.comment("Dropped")
    service.kill()
    issue.comment("While it was down")
    service.start()

    with as_app(sandbox) as app:
        newest = app.get("/app/hook/deliveries?per_page=1")
        oldest = app.get(newest.links["next"]["url"])
        missed = newest.json() + oldest.json()
        app.post(f"/app/hook/deliveries/{missed[1]['id']}/attempts")
    sandbox.settle()

    assert [each["status"] for each in missed] == ["failed to connect to host"] * 2
    assert not oldest.links
    again = sandbox.deliveries[-1]
    assert (again.guid, again.status) == (missed[1]["guid"], 202)
    assert again.payload["comment"]["body"] == "Dropped"


def test_a_service_inherits_no_settings_and_its_failure_shows_its_log(sandbox, monkeypatch):
    monkeypatch.setenv("DRAFTHAND_WEBHOOK_SECRET", "from the person's own shell")

    with pytest.raises(ServiceError, match="KeyError: 'DRAFTHAND_WEBHOOK_SECRET'"):
        sandbox.start_service(DRAFTHAND_WEBHOOK_SECRET=None)
