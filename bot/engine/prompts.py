"""The words around the material. The standing ones are in `bot/playbooks/prompts/`."""

from collections.abc import Sequence

from bot.engine.config import Config
from bot.engine.context import Assignment, Context
from bot.engine.material import fenced, findings_text
from bot.engine.playbook import Playbook, packaged_text
from families.findings import Finding
from families.registry import FAMILIES
from families.specification import Specification


def system_prompt(name: str, config: Config) -> str:
    language = config.language or "the language of the specification, or else of its creator"
    principles = "\n".join(f"- {principle}" for principle in config.principles)
    return paragraphs(
        packaged_text(f"prompts/{name}.md"),
        f"Write prose in {language}. Ids and fixed values stay as they are.",
        _section("principles", "The team holds its product to these principles.", principles),
    )


def request_text(playbook: Playbook, assignment: Assignment, context: Context) -> str:
    """What is wanted: the playbook's instructions, then the command's, then the person's."""
    return paragraphs(
        _section("playbook", f"The {playbook.name} playbook says:", playbook.instructions),
        assignment.task,
        guidance_text(assignment),
        omissions_text(context),
    )


def guidance_text(assignment: Assignment) -> str:
    return _section("request", "The person who asked for this run said:", assignment.guidance)


def omissions_text(context: Context) -> str:
    return fenced("not included", "\n".join(context.omissions)) if context.omissions else ""


def output_text(
    output: str, playbook: Playbook, spec: Specification, existing_faults: Sequence[Finding]
) -> str:
    position = playbook.outputs.index(output)
    earlier, later = playbook.outputs[:position], playbook.outputs[position + 1 :]
    absent = [family for family in FAMILIES if family not in (*spec.documents, *playbook.writes)]
    lines = [
        f"Revise `{output}` now." if output in spec.documents else f"Write the first `{output}`.",
        f"The material already holds this run's edits to: {', '.join(earlier)}." * bool(earlier),
        f"You will be asked separately for: {', '.join(later)}." * bool(later),
        f"Absent, so not to be linked to: {', '.join(absent)}." * bool(absent),
    ]
    faults = f"These faults are already there. Correct them too.\n{findings_text(existing_faults)}"
    return paragraphs(" ".join(filter(None, lines)), faults if existing_faults else "")


def repair_text(findings: Sequence[Finding], *, applied: bool) -> str:
    if applied:
        next_step = (
            "Your edits were applied. Send only the further edits that correct these. "
            "To change an id that you made up, remove it and add the item under the new one."
        )
    else:
        next_step = "Nothing in that answer was applied. Send all of its edits again, corrected."
    return paragraphs("The answer was not accepted.", findings_text(findings), next_step)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text.strip() for text in texts if text.strip())


def _section(tag: str, introduction: str, text: str) -> str:
    return f"{introduction}\n<{tag}>\n{text.strip()}\n</{tag}>" if text.strip() else ""
