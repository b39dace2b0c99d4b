"""The durable queue. A job is one DBOS step, so no release can disagree about their order."""

import asyncio
import logging
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any

from dbos import DBOS, DBOSPortableJSONSerializer, SetEnqueueOptions, SetWorkflowID

from bot.conversation.jobs import JOB, Job
from bot.service.chores import every
from bot.service.database import Database
from bot.service.turn import Turn

log = logging.getLogger(__name__)

Work = Callable[[Turn], Awaitable[Sequence[Job]]]
"""Does a job and returns the jobs that follow from it."""

_QUEUE = "jobs"
_FINISHED = ["SUCCESS", "ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_DRAIN_SECONDS = 25
_PATROL_SECONDS = 0.5
_GRACE_SECONDS = 2  # for a dead node's last requests to take effect, so that they are found


class Queue:
    def __init__(self, work: Work, database: Database) -> None:
        self._database = database
        # Alone, it finds its own jobs again by name. Among others, any survivor takes them.
        self._name = uuid.uuid4().hex if database.is_shared else "local"
        self._positions = count(1)
        self._turns: dict[str, Turn] = {}
        self._tasks: set[asyncio.Task[Sequence[Job]]] = set()

        @DBOS.step(name="work")
        async def step(stored: dict[str, Any]) -> list[dict[str, Any]]:
            task = asyncio.create_task(self._run(work, JOB.validate_python(stored)))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
            return [job.model_dump(mode="json") for job in await task]

        @DBOS.workflow(name="job")
        async def workflow(stored: dict[str, Any]) -> None:
            for job in await step(stored):
                await self.add(JOB.validate_python(job))

        self._workflow = workflow

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.callback(self._database.close)
            if self._database.is_shared:
                from bot.service.node import joined  # only Postgres needs its driver

                node = await stack.enter_async_context(joined(self._database.url, self._name))
            await self._launch()
            stack.push_async_callback(self._drain)
            if self._database.is_shared:
                stack.enter_context(every(_PATROL_SECONDS, lambda: self._patrol(node.is_dead)))
            yield

    async def add(self, job: Job) -> None:
        """Returns once the job is on disk. A job that was added before is not added again."""
        options = SetEnqueueOptions(
            queue_partition_key=job.line if job.waits else job.key,
            # Older SQLite stamps whole seconds, so the order of arrival is given as a priority.
            priority=None if self._database.is_shared else next(self._positions),
        )
        with SetWorkflowID(job.key), options:
            await DBOS.enqueue_workflow_async(_QUEUE, self._workflow, job.model_dump(mode="json"))
        DBOS.wake_queue(_QUEUE)

    async def depth(self) -> int:
        """How many jobs are waiting or running."""
        return await asyncio.to_thread(self._database.depth)

    async def forget(self, after: timedelta) -> None:
        """Empty every finished job, and drop even the ids of those older than `after`."""
        await asyncio.to_thread(self._database.empty_finished_jobs)
        before = (datetime.now(UTC) - after).isoformat()
        while old := await DBOS.list_workflows_async(
            status=_FINISHED, end_time=before, limit=500, load_input=False, load_output=False
        ):
            await DBOS.delete_workflows_async([row.workflow_id for row in old])

    async def _run(self, work: Work, job: Job) -> Sequence[Job]:
        turn = self._turns[job.key] = Turn(job, self._turns)
        try:
            await turn.refresh()
            return [] if await turn.is_redundant() else await work(turn)
        finally:
            del self._turns[job.key]

    async def _launch(self) -> None:
        DBOS(
            config={
                "name": "drafthand",
                "system_database_url": self._database.url,
                "sys_db_pool_size": 10 if self._database.is_shared else 2,  # SQLite has one writer
                "executor_id": self._name,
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

    async def _patrol(self, is_dead: Callable[[str], Awaitable[bool]]) -> None:
        """Hear of cancellations made on other nodes, and take over the jobs of dead ones."""
        rows = await DBOS.list_workflows_async(
            status="PENDING", load_input=False, load_output=False
        )
        for row in rows:
            if turn := self._turns.get(row.workflow_id):
                turn.notice(row)
        others = {str(row.executor_id) for row in rows} - {self._name}
        if dead := [name for name in others if await is_dead(name)]:
            await asyncio.sleep(_GRACE_SECONDS)
            taken = await DBOS.recover_workflows_async(dead)
            log.info("Took over %d jobs from a node that is gone", len(taken))

    async def _drain(self) -> None:
        """Start nothing new, and let the running jobs finish. Slow ones stay in the queue."""

        def interrupt() -> None:
            log.warning("Interrupting %d jobs, which will be resumed", len(self._tasks))
            for task in self._tasks:
                task.cancel()

        deadline = asyncio.get_running_loop().call_later(_DRAIN_SECONDS, interrupt)
        await asyncio.to_thread(DBOS.destroy, workflow_completion_timeout_sec=_DRAIN_SECONDS + 3)
        deadline.cancel()
