"""The correction loop: ask for edits, check them, and hand the findings back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from bot.engine.answers import UnusableAnswer, read_answer
from bot.engine.context import Assignment
from bot.engine.material import context_text
from bot.engine.model import Answer, Request, SchemaTooComplex, Turn
from bot.engine.playbook import NOTES, Playbook
from bot.engine.preparation import Preparation
from bot.engine.prompts import output_text, paragraphs, repair_text, request_text, system_prompt
from bot.engine.refusal import Refusal
from bot.engine.trace import Attempt, Tracer
from bot.engine.validation import links_to_nowhere, note_faults, run_faults
from families.coherence import faults
from families.edits import UnusableEdits, apply_edits, edits_schema
from families.findings import Finding
from families.specification import Specification
from families.writing import Unwritable

Check = Callable[[Specification], Sequence[Finding]]


@dataclass(frozen=True)
class Run:
    """One playbook at work. `start` is the specification before any of its edits."""

    playbook: Playbook
    assignment: Assignment
    start: Specification
    preparation: Preparation
    model: Tracer
    on_progress: Callable[[str], None]
    quotes: bool
    check: Check

    async def write(self, output: str, spec: Specification) -> Specification:
        """`spec` with a valid draft of one output. Raises `Refusal` if none can be had."""
        request = self._first_request(output, spec)
        attempts = self.assignment.config.attempts
        for number in range(1, attempts + 1):
            again = f", attempt {number} of {attempts}" if number > 1 else ""
            self.on_progress(f"Drafting {output}{again}")
            request = replace(request, key=f"{self.playbook.name}/{output}/{number}")
            try:
                answer = await self.model.ask(request)
            except SchemaTooComplex:
                self.model.note(f"The {output} schema was too complex to list the ids in it.")
                plain = edits_schema(_families(output), spec, enums=False, quotes=self.quotes)
                request = replace(request, key=f"{request.key}/plain", schema=plain)
                answer = await self.model.ask(request)
            try:
                spec = self._edited(output, spec, answer)
            except UnusableEdits as unusable:
                findings, applied = unusable.findings, False
            except Unwritable as layout:  # no other answer would help
                raise Refusal(str(layout)) from None
            else:
                findings, applied = self._faults(output, spec), True
            self.model.attempted(Attempt(output, number, findings))
            if not findings:
                return spec
            repair = Turn("user", repair_text(findings, applied=applied))
            request = replace(request, turns=(*request.turns, _as_turn(answer), repair))
        raise Refusal(
            f"No attempt at {output} was valid ({attempts} allowed), so nothing landed. If one "
            f"finding keeps coming back, {self._wording()} may ask for something that the schema "
            "does not allow. Reword it, then try again."
        )

    def _wording(self) -> str:
        """What a person can change. The prompts of `fix` and `import` are not theirs to edit."""
        if self.playbook.name in self.assignment.config.playbooks:
            return f"the guidance or the {self.playbook.name} playbook's prompt"
        return f"the text that `{self.playbook.name}` was given"

    def _first_request(self, output: str, spec: Specification) -> Request:
        context = self.preparation.context(spec, self.assignment)
        self.model.used(*context.material)
        self.model.note(*context.omissions)
        paths = {spec.path_of(family) for family in _families(output)}
        existing_faults = [f for f in faults(spec) if f.file in paths and f.kind != "gap"]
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
        try:
            edits = read_answer(TypeAdapter(dict[str, Any]), answer)
        except UnusableAnswer as unusable:
            advice = "write fewer, shorter items" if answer.stop == "truncated" else "try again"
            raise _unusable(spec.path_of(output), f"{unusable}; {advice}") from None
        if output not in spec.documents and isinstance(edits.get("remove"), list):
            # A first draft has nothing of its own to remove, so a stray id is not worth an attempt.
            edits["remove"] = [id for id in edits["remove"] if str(id) in spec.entries]
        today = self.assignment.today
        spec = spec.changed(apply_edits(spec, _families(output), edits, today, quotes=self.quotes))
        if output not in spec.documents and self._must_exist(output):
            message = f"the answer leaves {output} unwritten; write its first items"
            raise _unusable(spec.path_of(output), message)
        return spec

    def _must_exist(self, output: str) -> bool:
        """No edits is a fine answer, unless it would lose a file or block the next playbook."""
        playbooks = self.assignment.config.playbooks.values()
        required = any(output in playbook.requires for playbook in playbooks)
        return self.assignment.fresh or (required and not self.assignment.task)

    def _faults(self, output: str, spec: Specification) -> tuple[Finding, ...]:
        to_come = self.playbook.outputs[self.playbook.outputs.index(output) + 1 :]
        return (
            *run_faults(self.start, spec, [output], self.preparation.addresses),
            *links_to_nowhere(self.start, spec, to_come),
            *note_faults(self.start, spec),
            *self.check(spec),
        )


def _families(output: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((output, *NOTES)))


def _as_turn(answer: Answer) -> Turn:
    """Part of an answer is kept out of the history, where it would only be imitated."""
    whole = answer.stop == "complete" and answer.text.strip()
    return Turn("assistant", answer.text if whole else "(No usable answer.)")


def _unusable(file: str, message: str) -> UnusableEdits:
    return UnusableEdits([Finding("unusable-answer", "invalid", file, 1, None, "", message)])
