"""`status`: which playbooks have landed, which are ready, and what blocks the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.planning import Row, board


@dataclass(frozen=True)
class Board(Outcome):
    playbooks: Sequence[Row]


async def run(host: Host, arguments: Arguments) -> Board:
    return Board(board(host.config, host.workspace.spec))
