"""Jobs that go wrong, run by the real worker against a sandbox that sends no webhooks."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from bot.adapters.github import api
from bot.adapters.model.settings import ModelSettings
from bot.conversation import report, respond
from bot.conversation.events import job_for
from bot.conversation.journal import Journal
from bot.sandbox.github.faults import before, error_before, refuse
from bot.sandbox.world import Sandbox
from bot.service import worker as worker_module
from bot.service.settings import ServiceSettings
from bot.service.worker import Worker
from tests.script import files


@pytest.fixture(scope="module")
def quiet(tmp_path_factory):
    with Sandbox(tmp_path_factory.mktemp("quiet")) as sandbox:
        yield sandbox


@pytest.fixture
def pull(quiet):
    repo = quiet.create_repository(f"acme/toolshed-{len(quiet.github.repositories)}")
    return repo.open_pull_request(files("brief"))


@pytest.fixture
async def worker(quiet, tmp_path, monkeypatch):
    monkeypatch.setattr(api, "_pause", lambda tries: 0)
    monkeypatch.setattr(worker_module, "_pause", lambda tries: 0)
    app = quiet.github.app
    settings = ServiceSettings(
        app_id=str(app.id),
        private_key=app.pem,
        webhook_secret=app.webhook_secret,
        github_api_url=quiet.github.api_url,
        data_dir=tmp_path,
    )
    worker = Worker(
        settings, ModelSettings(ANTHROPIC_API_KEY="unused", ANTHROPIC_BASE_URL=quiet.url)
    )
    yield worker
    quiet.faults.clear()
    await worker.close()


def last_turn(sandbox, **saved):
    """The job that the latest event asks for, as the queue would hand it over."""
    delivery = sandbox.deliveries[-1]
    body = json.dumps(delivery.payload).encode()

    async def save(name, value):
        saved[name] = value

    return SimpleNamespace(
        job=job_for(delivery.event, body, delivery.guid, "/drafthand"),
        journal=lambda: asyncio.sleep(0, Journal(dict(saved), save)),
        cancelled_by=asyncio.Future(),
        arrived=0,
        saved=saved,
    )


@pytest.mark.parametrize(
    "at", ["GET .*/permission", r"POST .*/issues/\d+/comments"], ids=["read", "write"]
)
async def test_a_command_outlasts_an_outage(quiet, pull, worker, at):
    for _ in range(15):
        quiet.faults.once(error_before, at)
    pull.comment("/drafthand help")

    await worker.work(last_turn(quiet))

    [answer] = pull.bot_comments
    assert "/drafthand status" in answer.body


async def test_a_job_that_keeps_killing_the_process_is_given_up_aloud(quiet, pull, worker):
    pull.comment("/drafthand help")

    await worker.work(last_turn(quiet, tries=12))

    assert "a fault of its own" in pull.bot_comments[0].body


async def test_a_job_that_cannot_even_say_so_ends(quiet, pull, worker, monkeypatch):
    monkeypatch.setattr(respond.StatusComment, "finish", None)
    pull.comment("/drafthand help")
    turn = last_turn(quiet)

    await worker.work(turn)

    assert turn.saved["tries"] == 15


async def test_a_shutdown_is_neither_a_cancel_nor_a_failure(quiet, pull, worker):
    pull.comment("/drafthand help")
    turn, loop = last_turn(quiet), asyncio.get_running_loop()
    quiet.faults.once(before(lambda: loop.call_soon_threadsafe(work.cancel)), "GET .*/permission")
    work = asyncio.create_task(worker.work(turn))

    with pytest.raises(asyncio.CancelledError):
        await work

    assert "reply" not in turn.saved
    assert not pull.bot_comments


async def test_a_locked_conversation_is_not_tried_again(quiet, pull, worker):
    quiet.faults.once(refuse(403), r"POST .*/issues/\d+/comments")
    pull.comment("/drafthand help")

    await worker.work(last_turn(quiet))

    assert not pull.bot_comments


async def test_an_answer_that_github_rejects_is_replaced_by_an_apology(quiet, pull, worker):
    quiet.faults.once(refuse(422), r"POST .*/issues/\d+/comments")
    pull.comment("/drafthand help")

    await worker.work(last_turn(quiet))

    assert "a fault of its own" in pull.bot_comments[0].body


@pytest.mark.parametrize(
    ("part", "conclusion"), [("summary_of", "neutral"), ("find_overlaps", "success")]
)
async def test_a_failed_summary_leaves_one_concluded_check(
    quiet, pull, worker, monkeypatch, part, conclusion
):
    monkeypatch.setattr(report, part, None)

    await worker.work(last_turn(quiet))

    assert [check.conclusion for check in pull.checks] == [conclusion]


async def test_a_busy_installation_holds_up_no_other(quiet, pull, worker, monkeypatch):
    monkeypatch.setattr(worker_module, "_JOBS_PER_INSTALLATION", 1)
    started = []

    async def endless(job, *arguments):
        started.append(job.installation)
        await asyncio.Event().wait()

    monkeypatch.setattr(worker_module, "handle", endless)
    busy = [last_turn(quiet) for _ in range(3)]
    quiet.create_repository("other/product").open_pull_request()
    tasks = [asyncio.create_task(worker.work(turn)) for turn in (*busy, last_turn(quiet))]

    async with asyncio.timeout(30):
        while len(set(started)) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    assert len(started) == 2
    for task in tasks:
        task.cancel()
