"""An outcome, turned into exactly what will be posted. That is saved first, then delivered."""

from dataclasses import dataclass

from bot.adapters.github.models import PullRequest
from bot.adapters.github.reviews import NewThread
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.reconsider import Reconsidered
from bot.commands.review import Review
from bot.commands.undo import Undone
from bot.conversation.threads import new_threads, settled_threads, undone_threads
from bot.views.markdown import render
from bot.views.place import Place


@dataclass(frozen=True)
class ReviewPost:
    commit: str
    body: str
    threads: tuple[NewThread, ...] = ()


@dataclass(frozen=True)
class Reply:
    text: str
    review: ReviewPost | None = None
    resolve: tuple[str, ...] = ()
    continue_on: int | None = None
    """The pull request in which to run the command next."""


async def reply_to(outcome: Outcome, host: Host, place: Place) -> Reply:
    text = render(outcome, place)
    if not isinstance(host.github.place, PullRequest):
        return Reply(text)
    if isinstance(outcome, Reconsidered):
        thread = await host.github.thread()
        passes = outcome.judgment.overall == "pass"
        return Reply(text, resolve=(thread.id,) if thread and passes else ())
    if isinstance(outcome, Undone) and outcome.commit:
        return Reply(text, resolve=undone_threads(outcome, await host.github.threads()))
    if isinstance(outcome, Review) and (outcome.landed or not outcome.runs):
        existing = await host.github.threads()
        threads = await new_threads(outcome, existing, host.workspace, place)
        return Reply(
            render(outcome, place, "done"),
            ReviewPost(await host.workspace.head(), text, threads),
            settled_threads(outcome.judgments, existing, host.workspace.spec, place.trigger),
        )
    return Reply(text)
