"""`help`, and the answer to a command that does not exist. Neither reads the repository."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bot.commands.catalogue import COMMANDS, Command
from bot.commands.outcome import Outcome


@dataclass(frozen=True)
class Help(Outcome):
    commands: Sequence[Command]
    unknown: str | None = None
    suggestion: str | None = None


def help_for(name: str) -> Help:
    commands = list(COMMANDS.values())
    if name == "help":
        return Help(commands)
    return Help(commands, name[:60], next(iter(get_close_matches(name[:60], COMMANDS)), None))
