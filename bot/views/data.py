"""Outcomes for programs and for editors: JSON, and findings as `file:line:` lines."""

from pydantic_core import to_json

from bot.commands.check import Checked
from bot.commands.outcome import Outcome, Refused
from families.findings import Finding

# Whole prompts and raw answers would bury the result.
_PLAYBOOK = {"playbook": {"instructions", "research", "criteria"}}
_TRACE = {"trace": {"answers": {"__all__": {"text"}}}}
_LEFT_OUT = {
    "playbooks": {"__all__": _PLAYBOOK},
    "judgments": {"__all__": _PLAYBOOK | _TRACE},
    "runs": {"__all__": _TRACE},
}


def as_json(outcome: Outcome) -> str:
    return to_json(outcome, indent=2, exclude=_LEFT_OUT).decode()  # type: ignore[arg-type]


def check_lines(report: Checked) -> str:
    counts = len(report.invalid), len(report.dangling), len(report.gaps)
    paragraphs = (
        map(_line, report.findings),
        [coverage.sentence for coverage in report.coverage],
        [f"Not checked, because absent: {', '.join(report.unchecked)}"] * bool(report.unchecked),
        ["{:,} invalid, {:,} dangling, {:,} gap".format(*counts) + "s" * (counts[2] != 1)],
    )
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))


def refusal_lines(refused: Refused) -> str:
    return "\n".join([*map(_line, refused.findings), refused.message])


def _line(finding: Finding) -> str:
    line = f"{finding.file}:{finding.line}: {finding.kind}: {finding} [{finding.rule}]"
    return line if line.isprintable() else repr(line)[1:-1]  # a file must not steer the terminal
