"""A running job's hold on the queue: its checkpoints, and the other jobs in its line."""

import asyncio
from dataclasses import dataclass, field

from dbos import DBOS, WorkflowStatus

from bot.conversation.jobs import JOB, CommandJob, Job, SummaryJob
from bot.conversation.journal import Journal

_CANCELLED_BY = "cancelled_by"


@dataclass
class Turn:
    job: Job
    peers: dict[str, "Turn"]
    """Every job that runs in this process, by key."""
    arrived: float = 0.0
    cancelled_by: asyncio.Future[str] = field(default_factory=asyncio.Future)

    async def journal(self) -> Journal:
        return Journal(await DBOS.get_all_events_async(self.job.key), DBOS.set_event_async)

    async def commands(self) -> list[CommandJob]:
        return [job for job in await self._line() if isinstance(job, CommandJob) and job.waits]

    async def is_redundant(self) -> bool:
        """Each neighbour asks for an overlap notice to be redone. The last to ask serves all."""
        return _is_notice(self.job) and any(
            _is_notice(other) and other.key != self.job.key for other in await self._line()
        )

    async def cancel(self, key: str, by: str) -> None:
        # DBOS's own cancelling would let the next job start beside it, and leave it no last word.
        await DBOS.update_workflow_attributes_async(key, {_CANCELLED_BY: by})
        if key in self.peers:
            await self.peers[key].refresh()

    async def refresh(self) -> None:
        [row] = await DBOS.list_workflows_async(workflow_ids=[self.job.key], load_input=False)
        self.notice(row)

    def notice(self, row: WorkflowStatus) -> None:
        self.arrived = (row.created_at or 0) / 1000
        if row.attributes and not self.cancelled_by.done():
            self.cancelled_by.set_result(row.attributes[_CANCELLED_BY])

    async def _line(self) -> list[Job]:
        """The unfinished jobs that have not been cancelled, in order."""
        rows = await DBOS.list_queued_workflows_async(workflow_id_prefix=f"{self.job.line}/")
        rows.sort(key=lambda row: (row.status != "PENDING", row.priority, row.created_at))
        wanted = [row.input["args"][0] for row in rows if row.input and not row.attributes]
        return [JOB.validate_python(stored) for stored in wanted]


def _is_notice(job: Job) -> bool:
    return isinstance(job, SummaryJob) and job.cause == "overlap"
