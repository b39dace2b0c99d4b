"""`reconsider`: the judge weighs an objection to one of its verdicts."""

from dataclasses import dataclass

from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.judge import Judgment, reconsider
from bot.engine.planning import find_playbook
from bot.engine.playbook import import_playbook
from bot.engine.refusal import Refusal


@dataclass(frozen=True)
class Reconsidered(Outcome):
    judgment: Judgment


async def run(host: Host, arguments: Arguments) -> Reconsidered:
    thread = await host.github.thread()
    topic = thread.topic if thread else None
    if thread is None or topic is None or topic.is_question:
        raise Refusal("Type `reconsider` as a reply in a thread that the judge opened.")
    if not arguments.guidance():
        raise Refusal("Say why the verdict is wrong, as in `reconsider the brief sets the limit`.")
    imported = topic.playbook == import_playbook().name
    host.progress("Reconsidering")
    judgment = await reconsider(
        import_playbook() if imported else find_playbook(host.config, topic.playbook),
        topic.criterion,
        topic.item,
        "\n\n".join(map(str, await host.github.said_in(thread))),
        arguments.guidance(),
        host.workspace.spec,
        host.assignment(),
        host.model,
    )
    return Reconsidered(judgment)
