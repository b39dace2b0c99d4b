"""`generate` on an issue: save its words as the intent, and open a pull request to draft in."""

from dataclasses import dataclass

from bot.adapters.git.branch import Branch
from bot.adapters.github.models import Issue
from bot.adapters.workspace import Proposal
from bot.commands.arguments import Arguments
from bot.commands.generate import read_arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.gate import gate
from bot.engine.planning import plan
from bot.markup import commit_text
from families.prose import add_section
from families.specification import Specification


@dataclass(frozen=True)
class Started(Outcome):
    number: int
    url: str
    intent: str
    earlier: bool
    """An earlier command opened the pull request, and saved the words as they were then."""


def branch_prefix(issue: Issue) -> str:
    return f"drafthand/issue-{issue.number}-"


async def start(host: Host, arguments: Arguments, issue: Issue, default: Branch) -> Started:
    name, fresh, _ = read_arguments(arguments, host.config)
    plan(host.config, default.spec, name, fresh=fresh)  # a refusal now opens no pull request
    remote, prefix = host.github.remote, branch_prefix(issue)
    pull = await remote.open_pull_from(prefix)
    if pull is None:
        branch = await default.offshoot(prefix, default.tip)
        await branch.land(lambda spec: _save_intent(issue, spec))
        pull = await remote.create_pull(
            branch.name,
            default.name,
            title=commit_text(f"Specify: {issue.title}")[:250],
            body=f"A specification drafted from #{issue.number}. Merging accepts it.",
        )
    earlier = pull.head.ref != prefix + host.command_id
    return Started(pull.number, pull.html_url, default.spec.intent_path, earlier)


async def _save_intent(issue: Issue, spec: Specification) -> Proposal[None]:
    words = f"# {issue.title}\n\n{issue.body}".replace("\r\n", "\n")
    earlier = spec.files.get(spec.intent_path, b"")
    intent = add_section(earlier, words.encode())
    if intent == earlier:  # a pull request needs a commit
        return Proposal(None, {}, "Go on from the saved intent", even_if_empty=True)
    return Proposal(None, gate(spec, {spec.intent_path: intent}), "Save the product's intent")
