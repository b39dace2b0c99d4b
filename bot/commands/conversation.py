"""The issue or pull request that a command was typed in."""

from dataclasses import dataclass

from bot.adapters.github.models import Issue, PullRequest
from bot.adapters.github.remote import Remote
from bot.adapters.github.reviews import Thread, read_threads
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
        if self._threads is None:
            self._threads = await read_threads(self.remote, self.pull)
        return self._threads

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

    async def said_in(self, thread: Thread) -> list[str]:
        """The same, in a review thread, with our own words too."""
        return [
            f"{remark.author}: {remark.body}"
            for remark in thread.remarks
            if (remark is thread.remarks[0] and thread.topic)
            or (not remark.from_bot and await self.remote.may_write(remark.author))
        ]
