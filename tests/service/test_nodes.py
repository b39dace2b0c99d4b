"""Two processes on one Postgres."""

import threading

import psycopg
import pytest

from bot.sandbox.world import Sandbox
from tests.postgres import postgres  # noqa: F401
from tests.script import files, meanwhile, requirements, verdicts
from tests.service.waiting import until

pytestmark = pytest.mark.tier2


@pytest.fixture
def drafting(tmp_path, database_url):
    """The first node is stuck in a model call, and the second gets all further deliveries."""
    go_on = threading.Event()
    with Sandbox(tmp_path) as sandbox:
        pr = sandbox.create_repository("acme/toolshed", files("brief")).open_pull_request()
        sandbox.model.answers(meanwhile(go_on.wait, requirements()), requirements(), verdicts())
        sandbox.start_service(DRAFTHAND_DATABASE_URL=database_url)
        pr.comment("/drafthand generate requirements", wait=False)
        until(lambda: sandbox.model.requests)
        second = sandbox.start_service(DRAFTHAND_DATABASE_URL=database_url)
        sandbox.github.webhooks.route = lambda: f"{second.url}/webhook"
        yield sandbox, pr
        go_on.set()


def test_a_survivor_finishes_a_dead_nodes_command(drafting):
    sandbox, pr = drafting

    sandbox.services[0].kill()
    sandbox.settle()

    assert (len(pr.commits), len(pr.reviews), len(pr.bot_comments)) == (2, 1, 1)


def test_cancel_reaches_a_command_on_another_node(drafting):
    sandbox, pr = drafting

    pr.comment("/drafthand cancel")

    assert "Cancelled by lead" in pr.bot_comments[0].body
    assert len(sandbox.model.requests) == 1


def test_a_node_that_loses_its_lock_ends_at_once(drafting, database_url):
    sandbox, pr = drafting
    oldest_holder = """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE query ~ '^SELECT (true|pg_try_advisory_xact_lock_shared)'
        ORDER BY backend_start LIMIT 1
    """

    with psycopg.connect(database_url) as database:
        database.execute(oldest_holder)

    assert sandbox.services[0].process.wait(30) == 1
    until(lambda: pr.reviews)
