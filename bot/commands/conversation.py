"""The issue or pull request that a command was typed in."""

from dataclasses import dataclass

from bot.adapters.github.models import Issue, PullRequest
from bot.adapters.github.remote import Remote
from bot.adapters.github.reviews import Remark, Thread, read_threads
from bot.engine.refusal import Refusal


@dataclass
class Conversation:
    remote: Remote
    place: Issue | PullRequest
    thread_id: int | None = None
    _threads: list[Thread] | None = None

    @property
    def pull(self) -> PullRequest:
        if isinstance(self.place, Issue):
            raise Refusal("This works on a pull request, not on an issue.")
        return self.place

    async def threads(self) -> list[Thread]:
        """As they were when this command first looked."""
        if self._threads is None:
            self._threads = await self.latest_threads()
        return self._threads

    async def latest_threads(self) -> list[Thread]:
        if self.pull.review_comments == 0 and self.thread_id is None:
            return []
        return await read_threads(self.remote, self.pull.number)

    async def thread(self) -> Thread | None:
        """The review thread that the command was typed in, if it was."""
        if self.thread_id is None:
            return None
        for thread in await self.threads():
            if thread.remarks[0].id == self.thread_id:
                return thread
        raise Refusal("This thread no longer exists.")

    async def discussion(self) -> str:
        """What people with write permission have said. Nobody else's words reach the model."""
        return "\n\n".join(
            [
                f"{comment.user.login}: {comment.body}"
                for comment in await self.remote.comments(self.place.number)
                if comment.user
                and comment.user.type != "Bot"
                and await self.remote.may_write(comment.user.login)
            ]
        )

    async def said_in(self, thread: Thread) -> list[Remark]:
        """The same, in a review thread, with our own statements of what it is about."""
        mark = thread.topic and thread.topic.marker.rstrip()
        return [
            remark
            for remark in thread.remarks
            if (mark and mark in remark.body and remark.author == self.remote.bot.login)
            or (not remark.from_bot and await self.remote.may_write(remark.author))
        ]
