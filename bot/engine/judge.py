"""A model's opinion of what landed, criterion by criterion. It informs, and never gates."""

from dataclasses import dataclass, field, replace

from bot.engine.answers import UnusableAnswer
from bot.engine.context import Assignment, from_specification
from bot.engine.material import context_text, fenced
from bot.engine.model import Model, Request, Turn
from bot.engine.playbook import Criterion, Playbook
from bot.engine.prompts import omissions_text, paragraphs, system_prompt
from bot.engine.refusal import Refusal
from bot.engine.trace import Trace, Tracer
from bot.engine.verdicts import GRADES, Grade, Verdict, read_verdicts, verdicts_schema
from families.specification import Specification

NO_INTENT = (
    "The creator gave no words of their own, so you cannot know what they wanted. "
    "Say so wherever a verdict would depend on it."
)
RECONSIDER = (
    "A member of the team objects to an earlier verdict on this criterion. Weigh the objection "
    "against the specification as it is now. Change the verdict if they show a mistake or give a "
    "fact that settles it; keep it if they only disagree. Answer their point in the rationale."
)


@dataclass(frozen=True)
class Judgment:
    playbook: Playbook
    verdicts: tuple[Verdict, ...] = ()
    skipped: str | None = None  # why there are no verdicts
    without_intent: bool = False
    trace: Trace = field(default_factory=Trace)

    @property
    def overall(self) -> Grade | None:
        return max((verdict.verdict for verdict in self.verdicts), key=GRADES.index, default=None)


async def judge(
    playbook: Playbook, spec: Specification, assignment: Assignment, model: Model
) -> Judgment:
    """Trouble of any expected kind gives a skipped judgment that says why."""
    return await _weigh(playbook, spec, assignment, model, key=f"{playbook.name}/judge")


async def reconsider(
    playbook: Playbook,
    criterion_id: str,
    item_id: str | None,
    earlier_rationale: str,
    objection: str,
    spec: Specification,
    assignment: Assignment,
    model: Model,
) -> Judgment:
    """Judge one criterion again, in the light of a person's objection."""
    criteria = tuple(criterion for criterion in playbook.criteria if criterion.id == criterion_id)
    if not criteria:
        reason = f'The {playbook.name} playbook no longer has the criterion "{criterion_id}".'
        return Judgment(playbook, skipped=reason)
    appeal = paragraphs(
        RECONSIDER,
        fenced("the one item to judge", item_id) if item_id else "",
        fenced("earlier rationale", earlier_rationale),
        fenced("objection", objection),
    )
    narrowed = playbook.model_copy(update={"criteria": criteria})
    key = f"{playbook.name}/reconsider/{criterion_id}"
    return replace(await _weigh(narrowed, spec, assignment, model, key, appeal), playbook=playbook)


async def _weigh(
    playbook: Playbook,
    spec: Specification,
    assignment: Assignment,
    model: Model,
    key: str,
    appeal: str = "",
) -> Judgment:
    without_intent = not (assignment.guidance + (spec.intent or "")).strip()
    if obstacle := _obstacle(playbook, spec):
        return Judgment(playbook, skipped=obstacle, without_intent=without_intent)
    context = from_specification(playbook.reads | {"intent", "coherence"}, spec, assignment.today)
    task = paragraphs(
        f"Judge the {' and the '.join(playbook.outputs)} by these criteria.",
        *map(_criterion_text, playbook.criteria),
        fenced("the request behind this change", assignment.guidance) * bool(assignment.guidance),
        NO_INTENT if without_intent else "",
        omissions_text(context),
        appeal,
    )
    tracer = Tracer(model)
    tracer.used(*context.material)
    tracer.note(*context.omissions)
    verdicts: tuple[Verdict, ...] = ()
    skipped = None
    try:
        request = Request(
            key=key,
            role="judge",
            system=system_prompt("judge", assignment.config),
            context=context_text(context.material),
            turns=(Turn("user", task),),
            schema=verdicts_schema(playbook.criteria),
        )
        verdicts = read_verdicts(await tracer.ask(request), playbook.criteria, spec.entries)
    except UnusableAnswer as unusable:
        skipped = f"No verdicts could be read: {unusable}. Run `judge` to try again."
    except Refusal as refusal:
        skipped = str(refusal)
    return Judgment(playbook, verdicts, skipped, without_intent, tracer.trace)


def _obstacle(playbook: Playbook, spec: Specification) -> str | None:
    if not playbook.criteria:
        return f"The {playbook.name} playbook has no criteria."
    for output in playbook.outputs:
        if output not in spec.documents:
            return f"{spec.path_of(output)} does not exist yet. Run `generate {playbook.name}`."
        if spec.documents[output].value is None:
            return f"{spec.path_of(output)} cannot be read. Run `check` to see why."
    return None


def _criterion_text(criterion: Criterion) -> str:
    grades = (f"- {grade}: {getattr(criterion, f'{grade}_when')}" for grade in GRADES)
    return "\n".join((f"{criterion.id}: {criterion.question}", *grades))
