"""What the page's forms do. Everything is done as `lead`, and nothing waits for the bot."""

from collections.abc import Mapping

from bot.sandbox.github.errors import not_found
from bot.sandbox.people.issue import Issue
from bot.sandbox.people.pull_request import PullRequest


def perform(form: Mapping[str, str], place: Issue | PullRequest) -> str:
    """Returns the id of the part of the page to go back to."""
    if form.get("do") == "comment":
        place.comment(form.get("text", ""), wait=False)
        return "end"
    if not isinstance(place, PullRequest):
        raise not_found()
    thread = next((t for t in place.threads if str(t.record.id) == form.get("thread")), None)
    match form.get("do"), thread, place.checks:
        case "merge", _, _:
            place.merge(wait=False)
        case "reply", thread, _ if thread:
            thread.reply(form.get("text", ""), wait=False)
        case "resolve", thread, _ if thread:
            thread.resolve()
        case str(button), _, [*_, check] if button in check.buttons:
            check.press(button, wait=False)
        case _:
            raise not_found()
    return f"thread-{thread.record.id}" if thread else "end"
