"""The correction loop: ask for edits, check them, and hand the findings back."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.engine.answers import STOPS
from bot.engine.context import Assignment
from bot.engine.material import context_text
from bot.engine.model import Answer, Model, Request, SchemaTooComplex, Turn
from bot.engine.planning import require_ready
from bot.engine.playbook import NOTES, Playbook
from bot.engine.preparation import Preparation, prepare
from bot.engine.prompts import output_text, paragraphs, repair_text, request_text, system_prompt
from bot.engine.refusal import Refusal
from bot.engine.trace import Attempt, Trace, Tracer
from bot.engine.validation import note_faults, run_faults
from families.coherence import faults
from families.edits import UnusableEdits, apply_edits, edits_schema
from families.findings import Finding
from families.specification import Changes, Specification

Check = Callable[[Specification], Sequence[Finding]]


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
    tracer = Tracer(model)
    try:
        preparation = await prepare(playbook, start, assignment, tracer)
        run = _Run(playbook, assignment, start, preparation, tracer, on_progress, quotes, check)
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


@dataclass(frozen=True)
class _Run:
    playbook: Playbook
    assignment: Assignment
    start: Specification
    preparation: Preparation
    model: Tracer
    on_progress: Callable[[str], None]
    quotes: bool
    check: Check

    async def write(self, output: str, spec: Specification) -> Specification:
        request = self._first_request(output, spec)
        plain = edits_schema(_families(output), spec, enums=False, quotes=self.quotes)
        attempts = self.assignment.config.attempts
        for number in range(1, attempts + 1):
            again = f", attempt {number} of {attempts}" if number > 1 else ""
            self.on_progress(f"Drafting {output}{again}")
            request = replace(request, key=f"{self.playbook.name}/{output}/{number}")
            try:
                answer = await self.model.ask(request)
            except SchemaTooComplex:
                if request.schema == plain:
                    raise
                self.model.note(f"The {output} schema was too complex to list the ids in it.")
                request = replace(request, key=f"{request.key}/plain", schema=plain)
                answer = await self.model.ask(request)
            try:
                spec = self._edited(output, spec, answer)
            except UnusableEdits as unusable:
                findings, applied = tuple(unusable.findings), False
            else:
                findings, applied = self._faults(output, spec), True
            self.model.attempted(Attempt(output, number, findings))
            if not findings:
                return spec
            said = (
                answer.text if answer.stop == "complete" and answer.text.strip() else "(Unusable.)"
            )
            repair = Turn("assistant", said), Turn("user", repair_text(findings, applied=applied))
            request = replace(request, turns=request.turns + repair)
        raise Refusal(
            f"No attempt at {output} was valid ({attempts} allowed), so nothing landed. If the same "
            f"finding keeps coming back, the guidance or the {self.playbook.name} playbook's "
            "instructions may ask for something that the schema does not allow. Reword them, "
            "then try again."
        )

    def _first_request(self, output: str, spec: Specification) -> Request:
        context = self.preparation.context(spec, self.assignment)
        self.model.used(*context.material)
        self.model.note(*context.omissions)
        paths = {spec.path_of(family) for family in _families(output)}
        existing_faults = [finding for finding in faults(spec) if finding.file in paths]
        task = paragraphs(
            request_text(self.playbook, self.assignment, context),
            output_text(output, self.playbook, spec, existing_faults),
        )
        return Request(
            key="",
            role="drafter",
            system=system_prompt("drafter", self.assignment.config),
            context=context_text(context.material),
            turns=(Turn("user", task),),
            schema=edits_schema(_families(output), spec, quotes=self.quotes),
        )

    def _edited(self, output: str, spec: Specification, answer: Answer) -> Specification:
        def unusable(message: str) -> UnusableEdits:
            path = spec.path_of(output)
            return UnusableEdits(
                [Finding("unusable-answer", "invalid", path, 1, None, "", message)]
            )

        if answer.stop != "complete":
            advice = "; write fewer, shorter items" if answer.stop == "truncated" else ""
            raise unusable(STOPS[answer.stop] + advice)
        try:
            edits = json.loads(answer.text)
        except (ValueError, RecursionError) as error:
            raise unusable(f"the answer is not JSON ({error}); send one JSON object") from None
        if not isinstance(edits, dict):
            raise unusable("the answer is not a JSON object; send one that follows the schema")
        today = self.assignment.today
        spec = spec.changed(apply_edits(spec, _families(output), edits, today, quotes=self.quotes))
        if output not in spec.documents and self._must_exist(output):
            raise unusable(f"the answer leaves {output} unwritten; write its first items")
        return spec

    def _must_exist(self, output: str) -> bool:
        """No edits is a fine answer, unless it would lose a file or block the next playbook."""
        playbooks = self.assignment.config.playbooks.values()
        required = any(output in playbook.requires for playbook in playbooks)
        return self.assignment.fresh or (required and not self.assignment.task)

    def _faults(self, output: str, spec: Specification) -> tuple[Finding, ...]:
        return (
            *run_faults(self.start, spec, [output], self.preparation.addresses),
            *note_faults(self.start, spec),
            *self.check(spec),
        )


def _families(output: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((output, *NOTES)))
