"""The durable queue. A job is one DBOS step, so no release can disagree about their order."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path
from typing import Any

from dbos import DBOS, DBOSPortableJSONSerializer, SetEnqueueOptions, SetWorkflowID

from bot.conversation.jobs import JOB, Job
from bot.conversation.journal import Journal

Work = Callable[[Job, Journal], Awaitable[Sequence[Job]]]
"""Does a job and returns the jobs that follow from it."""

_QUEUE = "jobs"
_UNFINISHED = ["ENQUEUED", "PENDING"]


class Queue:
    def __init__(self, work: Work) -> None:
        @DBOS.step(name="work")
        async def step(stored: dict[str, Any]) -> list[dict[str, Any]]:
            earlier = await DBOS.get_all_events_async(str(DBOS.workflow_id))
            journal = Journal(earlier, DBOS.set_event_async)
            following = await work(JOB.validate_python(stored), journal)
            return [job.model_dump(mode="json") for job in following]

        @DBOS.workflow(name="job")
        async def workflow(stored: dict[str, Any]) -> None:
            for job in await step(stored):
                await self.add(JOB.validate_python(job))

        self._workflow = workflow
        self._positions = count(1)

    @asynccontextmanager
    async def running(self, data_dir: Path) -> AsyncIterator[None]:
        DBOS(
            config={
                "name": "drafthand",
                "system_database_url": _sqlite(data_dir / "queue.sqlite"),
                "application_version": "1",  # the default is a hash of the code, and strands jobs
                "serializer": DBOSPortableJSONSerializer(),  # pickled errors can hold tokens
                "max_executor_threads": 8,
                "enable_otlp": False,
                "log_level": "WARNING",
            }
        )
        DBOS.launch()
        await DBOS.register_queue_async(
            _QUEUE, partition_concurrency=1, polling_interval_sec=0.1, on_conflict="always_update"
        )
        waiting = await DBOS.list_queued_workflows_async(load_input=False)
        self._positions = count(1 + max((job.priority or 0 for job in waiting), default=0))
        try:
            yield
        finally:
            await asyncio.to_thread(DBOS.destroy, workflow_completion_timeout_sec=25)

    async def add(self, job: Job) -> None:
        """Returns once the job is on disk. A job that was added before is not added again."""
        # Older SQLite stamps whole seconds, so the order of arrival is given as a priority.
        options = SetEnqueueOptions(queue_partition_key=job.line, priority=next(self._positions))
        with SetWorkflowID(job.key), options:
            await DBOS.enqueue_workflow_async(_QUEUE, self._workflow, job.model_dump(mode="json"))
        DBOS.wake_queue(_QUEUE)

    async def depth(self) -> int:
        """How many jobs are waiting or running."""
        unfinished = await DBOS.list_workflows_async(
            status=_UNFINISHED, queue_name=_QUEUE, load_input=False, load_output=False
        )
        return len(unfinished)


def _sqlite(file: Path) -> str:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=WAL")  # or a burst of deliveries waits for seconds
    return f"sqlite:///{file.resolve()}"
