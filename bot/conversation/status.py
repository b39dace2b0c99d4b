"""The one comment that a command gets: first its progress, in the end its answer."""

import asyncio
from contextlib import suppress

from bot.adapters.github.api import Api, GitHubError
from bot.adapters.github.remote import Remote, marker
from bot.conversation.jobs import CommandJob
from bot.views.markdown import progress_text

_SECONDS_BETWEEN_UPDATES = 8  # GitHub allows an installation 500 writes an hour
_REACT = """
mutation React($subjectId: ID!) {
  addReaction(input: {subjectId: $subjectId, content: EYES}) { clientMutationId }
}
"""


async def react(api: Api, job: CommandJob) -> None:
    """Show that the command has arrived. It goes ahead even if this fails."""
    with suppress(GitHubError):
        if job.origin == "review":  # REST has no reactions for reviews
            await api.graphql(_REACT, subjectId=job.node_id)
        elif job.origin != "button":
            kind = "pulls" if job.thread else "issues"
            path = f"/repos/{job.repository.full_name}/{kind}/comments/{job.id}/reactions"
            await api.send("POST", path, {"content": "eyes"})


class StatusComment:
    def __init__(self, remote: Remote, job: CommandJob) -> None:
        self._remote = remote
        self._job = job
        self._id: int | None = None
        self._text = ""
        self._steps: list[str] = []
        self._writing = asyncio.Lock()
        self._updater: asyncio.Task[None] | None = None

    def progress(self, step: str) -> None:
        """Never waits, so that showing the work does not slow it."""
        self._steps.append(step)
        self._updater = self._updater or asyncio.create_task(self._keep_up())

    async def finish(self, text: str) -> None:
        async with self._writing:  # a write in flight may be the one that creates the comment
            self.stop()
            await self._write(text)

    def stop(self) -> None:
        if self._updater:
            self._updater.cancel()

    async def _keep_up(self) -> None:
        while True:
            async with self._writing:
                with suppress(GitHubError):
                    await self._write(progress_text(self._steps))
            await asyncio.sleep(_SECONDS_BETWEEN_UPDATES)

    async def _write(self, text: str) -> None:
        job, mark = self._job, marker("reply", self._job.origin, self._job.id)
        if self._id is None:
            if job.thread:
                comment = await self._remote.reply(job.number, job.thread, mark, text)
            else:
                comment = await self._remote.comment(job.number, mark, text)
            self._id, self._text = comment.id, comment.body.removeprefix(mark)
        if text != self._text:
            try:
                await self._remote.edit("pulls" if job.thread else "issues", self._id, mark, text)
                self._text = text
            except GitHubError as error:
                if error.status != 404:
                    raise
                self._id = None  # someone deleted it, and the answer is still owed
                await self._write(text)
