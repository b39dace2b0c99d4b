"""`fix`: revise what a review thread is about, or what every open one is, in one run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.adapters.github.reviews import Thread
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.review import Review, review
from bot.commands.run import land_draft
from bot.engine.drafting import draft
from bot.engine.playbook import Playbook, packaged_text
from bot.engine.refusal import Refusal
from bot.engine.revision import owners, revision
from families.specification import Specification


@dataclass(frozen=True)
class _Request:
    """What one thread asks for, and whose families it concerns."""

    text: str
    playbooks: Sequence[Playbook]


async def run(host: Host, arguments: Arguments) -> Review:
    await host.workspace.require_writable()
    own = await host.github.thread()
    threads = [own] if own else [t for t in await host.github.threads() if not t.resolved]
    requests = [request for thread in threads if (request := await _request(host, thread))]
    if not requests:
        raise Refusal(
            "This thread is not on a line of the specification's YAML files. Comment on one."
            if own
            else "No open thread asks for a change to the specification. To ask for one here, "
            "run `generate` with guidance."
        )
    concerned = {playbook.name for request in requests for playbook in request.playbooks}
    playbooks = [p for p in host.config.playbooks.values() if p.name in concerned]
    assignment = replace(
        host.assignment(arguments.guidance()),
        task=packaged_text("prompts/fix.md"),
        material={f"thread {n}": request.text for n, request in enumerate(requests, 1)},
    )
    spec = host.workspace.spec
    drafted = await draft(revision(playbooks), spec, assignment, host.model, host.progress)
    run = await land_draft(host, drafted)
    return await review(host, [run], playbooks if run.state == "landed" else [], assignment)


async def _request(host: Host, thread: Thread) -> _Request | None:
    spec, topic = host.workspace.spec, thread.topic
    family = next((d.family for d in spec.documents.values() if d.path == thread.path), None)
    said = await host.github.said_in(thread)
    if family is None or not said or (topic and topic.is_question and said[-1].from_bot):
        return None
    item = topic.item if topic else _item_at(spec, thread)
    if topic and topic.playbook in host.config.playbooks:
        playbooks = [host.config.playbooks[topic.playbook]]
    else:
        playbooks = owners(host.config, spec, family, item)
    about = f"About {item} in {family}." if item else f"About this part of {family}:\n{thread.hunk}"
    return _Request("\n\n".join([about, *map(str, said)]), playbooks)


def _item_at(spec: Specification, thread: Thread) -> str:
    entry = spec.entry_at(thread.path, thread.line) if thread.line else None
    return entry.id if entry else ""
