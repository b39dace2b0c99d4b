"""`export`: hand requirements on, as one document or as GitHub issues."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.selection import select
from bot.engine.refusal import Refusal
from bot.pages.handoff import handoff


@dataclass(frozen=True)
class Handoff(Outcome):
    requirements: Sequence[str]
    document: str


async def run(host: Host, arguments: Arguments) -> Outcome:
    form, *words = arguments.values() or [""]
    match form.lower():
        case "markdown":
            selection = select(host.workspace.spec, words)
            return Handoff(selection.ids, handoff(selection))
        case "issues" if host.conversation is None:
            raise Refusal(
                "In a terminal, Drafthand has no access to GitHub. To make the issues, comment "
                f"`/drafthand export issues {' '.join(words) or 'RELEASE'}` on any issue or pull "
                "request. For a document instead, run `drafthand export markdown`."
            )
        case "issues":
            from bot.commands.export_issues import export_issues  # loads GitHub's client

            return await export_issues(host, words)
    raise Refusal(
        "Say what to export: `export issues RELEASE` or `export markdown [RELEASE|ID...]`."
    )
