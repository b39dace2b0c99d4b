"""One run of a playbook, from files to proposed files."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.context import Assignment
from bot.engine.correction import Check, Run
from bot.engine.model import Model
from bot.engine.planning import require_ready
from bot.engine.playbook import NOTES, Playbook
from bot.engine.preparation import prepare
from bot.engine.refusal import Refusal
from bot.engine.trace import Trace, Tracer
from families.market import Market
from families.specification import Changes, Specification


@dataclass(frozen=True)
class Draft:
    playbook: Playbook
    base: Specification
    changes: Changes  # sources only; empty if the run failed or had nothing to change
    failure: str | None
    trace: Trace


async def draft(
    playbook: Playbook,
    spec: Specification,
    assignment: Assignment,
    model: Model,
    on_progress: Callable[[str], None] = lambda _: None,
    *,
    quotes: bool = False,
    check: Check = lambda _: (),
) -> Draft:
    """Draft every output of a playbook, or none.

    Raises `Refusal` if the run cannot start. Once it has, trouble is the draft's `failure`.
    """
    require_ready(playbook, spec, fresh=assignment.fresh)
    discarded = playbook.outputs if assignment.fresh else ()
    start = spec.changed({spec.path_of(family): None for family in discarded})
    require_a_subject(playbook, start, assignment)
    cited = {source.address or source.id for source in (spec.get(Market) or Market()).sources}
    tracer = Tracer(model)
    try:
        preparation = await prepare(playbook, start, assignment, tracer, cited)
        run = Run(playbook, assignment, start, preparation, tracer, on_progress, quotes, check)
        result = start
        for output in playbook.outputs:
            result = await run.write(output, result)
    except Refusal as refusal:
        return Draft(playbook, spec, {}, str(refusal), tracer.trace)
    drafted = {spec.path_of(family): file.content for family, file in result.documents.items()}
    changes = {path: text for path, text in drafted.items() if text != spec.files.get(path)}
    return Draft(playbook, spec, changes, None, tracer.trace)


def require_a_subject(playbook: Playbook, spec: Specification, assignment: Assignment) -> None:
    words = assignment.guidance + assignment.task + (spec.intent or "")
    families = playbook.reads.difference(NOTES)
    if not words.strip() and families.isdisjoint(spec.documents):
        raise Refusal(
            f"There is nothing to draft the {playbook.name} from. Describe the product after the "
            f"command, or in {spec.intent_path}."
        )
