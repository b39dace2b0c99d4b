"""Progress and Markdown on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from bot.commands.export import Handoff
from bot.commands.outcome import Outcome
from bot.markup import ZERO_WIDTH_SPACE, printable
from bot.views.markdown import render
from bot.views.place import Place


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Steps go to standard error, so that standard output holds the result alone."""
    console = Console(stderr=True)
    with console.status("Working"):
        yield lambda step: console.print(Text(printable(step), style="dim"))


def show(outcome: Outcome) -> None:
    if isinstance(outcome, Handoff):  # a file to be, so it is not styled
        print(outcome.document, end="")
        return
    text = render(outcome, Place("drafthand")).replace(ZERO_WIDTH_SPACE, "")
    console = Console()
    if console.is_terminal:
        from rich.markdown import Markdown  # slow to load, and a pipe does not need it

        console.print(Markdown(text))
    else:
        print(text)
