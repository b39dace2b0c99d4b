"""Everything a command may use. The App, the terminal and the Action each fill one in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from bot.adapters.workspace import Workspace
from bot.engine.config import Config
from bot.engine.context import Assignment
from bot.engine.model import Model
from bot.engine.refusal import Refusal

if TYPE_CHECKING:  # the terminal never needs GitHub's client, which is slow to load
    from bot.commands.conversation import Conversation

_READMES = ("README.md", "readme.md", "Readme.md", "README.rst", "README.txt")
_DOCUMENT_FOLDERS = ("docs", "doc")


@dataclass(frozen=True)
class Host:
    command_id: str
    today: date
    config: Config
    workspace: Workspace
    model: Model
    progress: Callable[[str], None]
    conversation: "Conversation | None" = None

    @property
    def github(self) -> "Conversation":
        if self.conversation is None:
            raise Refusal("This works only in a comment on GitHub.")
        return self.conversation

    def assignment(self, guidance: str = "", *, fresh: bool = False) -> Assignment:
        return Assignment(guidance, self.today, fresh, self.config, sources=self)

    async def discussion(self) -> str:
        return await self.conversation.discussion() if self.conversation else ""

    async def documents(self) -> Mapping[str, str]:
        files = await self.workspace.read((*_READMES, *_DOCUMENT_FOLDERS), (".md", ".rst", ".txt"))
        public = files.keys() - await self.workspace.ignored(files)
        return {
            path: files[path].decode("utf-8-sig", errors="replace")
            for path in sorted(public, key=lambda path: (path.count("/"), path))
            if not path.startswith(f"{self.config.folder}/")
        }
