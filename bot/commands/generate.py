"""`generate`: draft one playbook or all of them, land a commit for each, and review the result."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.review import Review, review
from bot.commands.run import Run, land_draft, run_id
from bot.engine.config import Config
from bot.engine.context import Assignment
from bot.engine.drafting import Draft, draft, require_a_subject
from bot.engine.planning import Step, plan
from bot.engine.refusal import Refusal


async def run(host: Host, arguments: Arguments) -> Review:
    name, fresh, guidance = read_arguments(arguments, host.config)
    await host.workspace.require_writable()
    steps = plan(host.config, host.workspace.spec, name, fresh=fresh)
    assignment = host.assignment(guidance, fresh=fresh)
    require_a_subject(steps[0].playbook, host.workspace.spec, assignment)
    runs = await _perform(host, steps, assignment)
    landed = [step.playbook for step, run in zip(steps, runs, strict=True) if run.state == "landed"]
    return await review(host, runs, landed, assignment)


def read_arguments(arguments: Arguments, config: Config) -> tuple[str, bool, str]:
    """The playbook, whether to start afresh, and the guidance."""
    name, fresh, used = None, False, 0
    for word in (word.lower().rstrip(",:.") for word in arguments.words[:3]):
        if word == "--fresh":
            fresh = True
        elif word.startswith("--"):
            raise Refusal(f"`generate` has no option {word}. Its only one is `--fresh`.")
        elif name is None and word in ("all", *config.playbooks):
            name = word
        else:
            if name is None:
                _refuse_a_slip(word, config, alone=not arguments.guidance(after=used + 1))
            break
        used += 1
    return name or "all", fresh, arguments.guidance(after=used)


def _refuse_a_slip(word: str, config: Config, *, alone: bool) -> None:
    """Taken as guidance, a mistyped playbook would run every playbook and cost the most."""
    close = get_close_matches(word, config.playbooks, n=1, cutoff=0.85)
    if close or (alone and word.isascii() and word.isalpha()):
        advice = f"Did you mean `generate {close[0]}`?" if close else "`status` lists them."
        raise Refusal(
            f'There is no playbook "{word}". {advice} '
            "If that word begins your guidance, put `all` before it."
        )


async def _perform(host: Host, steps: Sequence[Step], assignment: Assignment) -> list[Run]:
    """Model calls overlap wherever the plan allows. Landings keep its order."""
    tasks: dict[str, asyncio.Task[Run]] = {}
    unlanded: list[Draft] = []

    async def perform(step: Step, ahead: Sequence[asyncio.Task[Run]]) -> Run:
        name = step.playbook.name
        earlier = {other: await tasks[other] for other in (*step.waits_for, *step.needs)}
        skipped = Run(run_id(host, name), name, "skipped")
        if unmet := [other for other in step.needs if not earlier[other].ok]:
            return replace(skipped, reason=f"It needs {unmet[0]}.")
        if unlanded:
            return replace(skipped, reason="An earlier draft could not land.")
        try:
            drafted = await draft(
                step.playbook, host.workspace.spec, assignment, host.model, host.progress
            )
        except Refusal as refusal:
            return replace(skipped, reason=refusal.message, findings=refusal.findings)
        await asyncio.gather(*ahead)
        run = await land_draft(host, drafted, unlanded=unlanded)
        if run.patch:
            unlanded.append(drafted)
        return run

    async with asyncio.TaskGroup() as group:
        for step in steps:
            tasks[step.playbook.name] = group.create_task(perform(step, list(tasks.values())))
    return [task.result() for task in tasks.values()]
