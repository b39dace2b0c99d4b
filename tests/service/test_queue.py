"""The real queue on SQLite, with stand-ins for the work."""

import asyncio
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta

import pytest
from dbos import DBOS

from bot.conversation.jobs import JOB
from bot.engine.refusal import Refusal
from bot.service import queue as queue_module
from bot.service.database import Database
from bot.service.queue import Queue

# As release 0.1 stores them. Every later release must open these: add to them, never edit them.
STORED_COMMAND = """{
  "id": "41", "installation": 7, "number": 3, "sender": "lead", "delivery": "0b1e",
  "repository": {"id": 9, "full_name": "acme/toolshed", "default_branch": "main",
    "clone_url": "https://example.org/acme/toolshed.git", "html_url": "https://example.org/a"},
  "kind": "command", "origin": "comment", "name": "generate", "arguments": " roadmap",
  "node_id": "IC_41", "thread": null,
  "issue": {"number": 3, "title": "Lend tools", "body": "Private words", "pull_request": null}
}"""
STORED_SUMMARY = """{
  "id": "0b1e", "installation": 7, "number": 4, "sender": "lead", "delivery": "0b1e",
  "repository": {"id": 9, "full_name": "acme/toolshed", "default_branch": "main",
    "clone_url": "https://example.org/acme/toolshed.git", "html_url": "https://example.org/a"},
  "kind": "summary", "cause": "pushed",
  "pull": {"number": 4, "state": "open", "title": "Specify", "body": "", "review_comments": 0,
    "html_url": "https://example.org/a/pull/4",
    "head": {"ref": "topic", "sha": "b", "repo": {"id": 9}},
    "base": {"ref": "main", "sha": "a", "repo": {"id": 9}}}
}"""
STORED_MERGE_GROUP = """{
  "id": "0b1e", "installation": 7, "number": 0, "sender": "lead", "delivery": "0b1e",
  "repository": {"id": 9, "full_name": "acme/toolshed", "default_branch": "main",
    "clone_url": "https://example.org/acme/toolshed.git", "html_url": "https://example.org/a"},
  "kind": "merge_group", "base": "a", "head": "b", "ref": "refs/heads/gh-readonly-queue/main/pr-4"
}"""


def command(id):
    return JOB.validate_python(json.loads(STORED_COMMAND) | {"id": str(id)})


@asynccontextmanager
async def running(folder, work):
    queue = Queue(work, Database(folder, None))
    async with queue.running():
        yield queue
    DBOS.destroy(destroy_registry=True)


async def emptied(queue):
    async with asyncio.timeout(30):
        while await queue.depth():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def test_jobs_that_an_earlier_release_stored_still_open():
    assert JOB.validate_json(STORED_COMMAND).key == "9/3/comment/41"
    assert JOB.validate_json(STORED_SUMMARY).key == "9/4/summary/0b1e"
    assert JOB.validate_json(STORED_MERGE_GROUP).key == "9/0/merge_group/0b1e"


async def test_of_the_overlap_notices_in_a_line_only_the_last_is_redone(tmp_path):
    release, done = asyncio.Event(), []

    async def work(turn):
        await release.wait()
        done.append(turn.job.id)
        return []

    async with running(tmp_path, work) as queue:
        for id, cause in enumerate(["opened", "overlap", "pushed", "overlap", "overlap"]):
            await queue.add(
                JOB.validate_python(json.loads(STORED_SUMMARY) | {"id": str(id), "cause": cause})
            )
        release.set()
        await emptied(queue)

    assert done == ["0", "2", "4"]


@pytest.mark.tier2
async def test_a_job_that_outlasts_the_drain_is_resumed_and_then_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(queue_module, "_DRAIN_SECONDS", 0.3)
    started, done = asyncio.Event(), []

    async def endless(turn):
        await (await turn.journal()).pin("draft", "Private words")
        started.set()
        await asyncio.Event().wait()

    async def brief(turn):
        done.append((turn.job.id, (await turn.journal()).earlier, turn.cancelled_by.done()))
        return []

    async with running(tmp_path, endless) as queue:
        for id in (9, 5, 7):
            await queue.add(command(id))
        await started.wait()

    async with running(tmp_path, brief) as queue:
        await emptied(queue)
        assert done == [
            ("9", {"draft": "Private words"}, False),
            ("5", {}, False),
            ("7", {}, False),
        ]

        await queue.forget(after=timedelta(days=8))
        with closing(sqlite3.connect(tmp_path / "queue.sqlite")) as database:
            assert "Private words" not in "".join(database.iterdump())
        await queue.add(command(9))
        await emptied(queue)
        assert len(done) == 3

        await queue.forget(after=timedelta(seconds=-5))
        assert not await DBOS.list_workflows_async()


def test_a_data_folder_serves_one_process(tmp_path):
    with closing(Database(tmp_path, None)), pytest.raises(Refusal, match="Another Drafthand"):
        Database(tmp_path, None)


def test_a_database_that_is_not_postgres_is_refused_without_showing_its_address(tmp_path):
    with pytest.raises(Refusal, match="must start with postgresql://") as refusal:
        Database(tmp_path, "mysql://root:hunter2@127.0.0.1/queue")

    assert "hunter2" not in str(refusal.value)
