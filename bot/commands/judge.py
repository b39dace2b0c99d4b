"""`judge`: a review of the specification as it stands, with no drafting."""

from bot.adapters.workspace import fork_point
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.review import Review, review
from bot.engine.planning import find_playbook
from bot.engine.playbook import Playbook
from bot.engine.refusal import Refusal


async def run(host: Host, arguments: Arguments) -> Review:
    name = (arguments.value() or "").lower()
    if name in ("", "all"):
        playbooks = await _concerned(host, only_changed=not name)
    else:
        playbooks = [find_playbook(host.config, name)]
    if not playbooks:
        raise Refusal("There is nothing to judge yet. Run `generate` first.")
    if not any(playbook.criteria for playbook in playbooks):
        raise Refusal(f"The {playbooks[0].name} playbook has no criteria to judge by.")
    return await review(host, [], playbooks, host.assignment())


async def _concerned(host: Host, *, only_changed: bool) -> list[Playbook]:
    """The playbooks whose files a pull request changed or, failing that, all that have landed."""
    workspace, spec = host.workspace, host.workspace.spec
    standard = [host.config.playbooks[name] for name in host.config.all]
    landed = [p for p in standard if all(output in spec.documents for output in p.outputs)]
    if not (only_changed and host.conversation):
        return landed
    paths = await workspace.git.changed(await fork_point(workspace), await workspace.head())
    return [p for p in landed if paths & set(map(spec.path_of, p.outputs))] or landed
