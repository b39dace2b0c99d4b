"""Every command, by name. Comments, the terminal and `help` all read this list."""

from dataclasses import dataclass
from importlib import import_module
from keyword import iskeyword
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.commands.arguments import Arguments
    from bot.commands.host import Host
    from bot.commands.outcome import Outcome


@dataclass(frozen=True)
class Command:
    name: str
    usage: str
    summary: str
    in_terminal: bool = True
    asks_model: bool = False
    writes: bool = False
    """In a terminal it leaves its files uncommitted unless given `--commit`."""

    @property
    def flags(self) -> list[str]:
        return [word.strip("[]") for word in self.usage.split() if word.startswith("[--")]

    async def run(self, host: "Host", arguments: "Arguments") -> "Outcome":
        """Run the module named after this command. It is loaded only now, to start quickly."""
        module = import_module(f"bot.commands.{self.name}{'_' * iskeyword(self.name)}")
        outcome: Outcome = await module.run(host, arguments)
        return outcome


COMMANDS = {
    command.name: command
    for command in (
        Command(
            "generate",
            "[PLAYBOOK|all] [--fresh] [guidance]",
            "Draft or revise the specification, then review it",
            asks_model=True,
            writes=True,
        ),
        Command(
            "judge",
            "[PLAYBOOK]",
            "Have the judge review the specification as it stands",
            asks_model=True,
        ),
        Command(
            "fix",
            "[guidance]",
            "Revise what this thread, or every open one, is about",
            in_terminal=False,
            asks_model=True,
        ),
        Command(
            "reconsider",
            "REASON",
            "Object to the verdict in this thread",
            in_terminal=False,
            asks_model=True,
        ),
        Command("check", "", "Report contradictions, dangling links and gaps"),
        Command("status", "", "Show which playbooks have landed, are ready or are blocked"),
        Command("diff", "[BASE]", "Show the items that changed, and what they touch"),
        Command("refresh", "", "Recompute the readable pages after hand edits", writes=True),
        Command("runs", "", "List this branch's runs, and whether each still stands"),
        Command("undo", "[RUN...] [--force]", "Take back runs; by default, the latest command's"),
        Command("sync", "[BASE]", "Merge the base branch in, item by item"),
        Command(
            "revert", "", "Open a pull request that takes this merged one back", in_terminal=False
        ),
        Command(
            "import",
            "PATH...",
            "Bring in existing requirements or documents",
            asks_model=True,
            writes=True,
        ),
        Command(
            "export",
            "issues RELEASE | markdown [RELEASE|ID...]",
            "Hand requirements on, as issues or as one document",
        ),
        Command("implement", "RELEASE|ID...", "Have a coding agent build requirements"),
        Command("cancel", "", "Stop the command that is running here", in_terminal=False),
        Command("help", "", "List these commands"),
    )
}
