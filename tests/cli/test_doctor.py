"""`drafthand doctor` against the sandbox, with one thing broken at a time."""

import json
import re
from argparse import Namespace

import psycopg
import pytest

from bot.cli import doctor
from bot.sandbox.server import free_port
from tests.cli.variables import NO_APP, only
from tests.postgres import running_postgres


@pytest.fixture(scope="module")
def repo(sandbox, service):
    """One for all, since `doctor` changes nothing."""
    return sandbox.create_repository("acme/surgery", {"README.md": "Hello\n"})


@pytest.fixture
def app(sandbox, service, repo, monkeypatch):
    """The running service's App, installed."""
    monkeypatch.setattr(sandbox.github.app, "webhook_url", f"{service.url}/webhook")
    return sandbox.github.app


@pytest.fixture
def examine(sandbox, model, tmp_path, capsys):
    """Returns the advice under each check that failed. The model is asked only if given a key."""
    model.fallback = lambda request: "ok"
    usual = {**sandbox.environment(), "DRAFTHAND_DATA_DIR": tmp_path, "ANTHROPIC_API_KEY": None}

    def examine(**changes):
        with only(usual | changes):
            status = doctor.run(Namespace(format="text"))
        examine.output = capsys.readouterr().out
        failures = dict(re.findall(r"^FAIL +(\w+) +(.*(?:\n .*)*)", examine.output, re.M))
        assert status == bool(failures)
        return failures

    return examine


def test_a_sound_set_up_passes_every_check_and_shows_no_secret(examine, app, pr, model):
    assert examine(ANTHROPIC_API_KEY=model.api_key) == {}

    passed = re.findall(r"^ok +(\w+)", examine.output, re.M)
    assert " ".join(passed) == (
        "Git Model Settings Database Key Permissions Events Installations Webhook"
    )
    assert app.webhook_secret not in examine.output
    assert model.api_key not in examine.output


def test_every_fault_is_reported_at_once_with_its_remedy(examine, app, monkeypatch, tmp_path):
    monkeypatch.setitem(app.permissions, "contents", "read")
    monkeypatch.setattr(app, "events", ["merge_group", "pull_request", "pull_request_review"])
    monkeypatch.delitem(app.installations["acme"].permissions, "checks")
    (tmp_path / "queue.sqlite").write_text("Not a database, though long enough to look like one.")

    failures = examine(ANTHROPIC_API_KEY="wrong", DRAFTHAND_WEBHOOK_SECRET="old", PATH=tmp_path)

    assert "Install git" in failures["Git"]
    assert "delete it" in failures["Database"]
    assert "Check ANTHROPIC_API_KEY" in failures["Model"]
    assert failures["Permissions"].endswith("grant contents: write.")
    assert failures["Events"].endswith("to issue_comment, pull_request_review_comment.")
    assert "accept checks: write at http" in failures["Installations"]
    assert "another DRAFTHAND_WEBHOOK_SECRET" in failures["Webhook"]


def test_an_old_git_is_named(examine, tmp_path):
    (tmp_path / "git").write_text("#!/bin/sh\necho git version 2.9.5\n")
    (tmp_path / "git").chmod(0o755)

    assert "This is git version 2.9.5" in examine(PATH=tmp_path, **NO_APP)["Git"]


def test_with_no_app_it_checks_the_model_and_leaves_no_files(examine, model, tmp_path):
    [(name, advice)] = examine(**NO_APP, ANTHROPIC_API_KEY=model.api_key).items()

    assert name == "Settings"
    assert "run drafthand serve" in advice
    assert "ok    Model" in examine.output
    assert not any(tmp_path.iterdir())


def test_a_key_for_another_app_ends_the_checks_of_the_app(examine, app):
    assert "does not accept this key" in examine(DRAFTHAND_APP_ID="7")["Key"]
    assert "Permissions" not in examine.output


def test_an_enterprise_address_without_its_api_path_is_explained(examine, app, sandbox):
    assert "ends in /api/v3" in examine(DRAFTHAND_GITHUB_API_URL=sandbox.url)["Key"]


def test_a_github_that_never_answers_does_not_hang_it(examine, monkeypatch):
    monkeypatch.setattr(doctor, "_PATIENCE_SECONDS", 0.3)

    failures = examine(DRAFTHAND_GITHUB_API_URL=f"http://127.0.0.1:{free_port()}")

    assert "DRAFTHAND_GITHUB_API_URL" in failures["Key"]


def test_an_app_that_is_installed_nowhere_gets_the_link(examine, app, monkeypatch):
    monkeypatch.setattr(app, "installations", {})

    assert examine()["Installations"].endswith("/apps/drafthand/installations/new")


@pytest.mark.parametrize(
    ("url", "advice"),
    [("", "set the webhook URL"), ("{service}/", "answered 404"), ("{closed}", "does not answer")],
)
def test_a_webhook_that_leads_elsewhere_is_found(examine, app, service, monkeypatch, url, advice):
    closed = f"http://127.0.0.1:{free_port()}"
    monkeypatch.setattr(app, "webhook_url", url.format(service=service.url, closed=closed))

    assert advice in examine()["Webhook"]


def test_a_webhook_that_fails_only_for_github_is_found(examine, app, pr, sandbox, monkeypatch):
    monkeypatch.setattr(sandbox.deliveries[-1], "status", 413)

    assert 'ended in "Invalid HTTP Response: 413"' in examine()["Webhook"]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://bot:hunter2@127.0.0.1:{port}/jobs",
        "postgresql://bot:hunter2@127.0.0.1:{port}x/jobs",
        "postgresql://bot:hunter2@127.0.0.1:{port}/jobs?nope=1",
        "bot:hunter2",
    ],
)
def test_a_database_that_cannot_be_used_is_named_without_its_password(examine, url):
    url = url.format(port=free_port())

    failures = examine(DRAFTHAND_DATABASE_URL=url, DRAFTHAND_APP_ID="7")

    assert "DRAFTHAND_DATABASE_URL" in failures["Database"]
    assert "hunter2" not in examine.output


@pytest.mark.tier2
def test_a_live_postgres_passes_and_a_database_that_it_lacks_is_named(examine, app):
    with running_postgres() as url:
        assert "Database" not in examine(DRAFTHAND_DATABASE_URL=url)
        assert "Postgres answers" in examine.output
        assert '"postgres2" does not exist' in examine(DRAFTHAND_DATABASE_URL=f"{url}2")["Database"]
        with psycopg.connect(url) as connection:
            connection.execute("CREATE ROLE guest LOGIN")
        guest = re.sub(r"//[^@]*@", "//guest@", url)
        assert "needs CREATE" in examine(DRAFTHAND_DATABASE_URL=guest)["Database"]


def test_a_program_can_read_the_result(terminal):
    result = terminal("doctor", "--format", "json", ANTHROPIC_API_KEY="")

    checks = {each["check"]: each["ok"] for each in json.loads(result.stdout)["checks"]}
    assert (checks, result.returncode) == ({"Git": True, "Model": False, "Settings": False}, 1)
