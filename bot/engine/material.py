"""Repository text as a model reads it: compact, and fenced so that it cannot pass for orders."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from html import escape

from bot.engine.refusal import Refusal
from families.coherence import Report
from families.findings import Finding
from families.schema import Family, Record, slots
from families.structure import filled

MAX_CONTEXT_BYTES = 2_000_000  # about 600,000 tokens, which leaves room for answers and repairs
MAX_FINDINGS_OF_A_RULE = 50

_FENCE = re.compile(r"<(?=[\s/]*material)", re.IGNORECASE)


def fenced(name: str, text: str) -> str:
    return f'<material name="{escape(name)}">\n{_FENCE.sub("&lt;", text.strip())}\n</material>'


def context_text(material: Mapping[str, str]) -> str:
    """All of the material, or a refusal: a model is never shown part of something as the whole."""
    sizes = {name: len(text.encode()) for name, text in material.items()}
    if sum(sizes.values()) > MAX_CONTEXT_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        raise Refusal(
            f"The context is {sum(sizes.values()):,} bytes, and a model is sent "
            f"{MAX_CONTEXT_BYTES:,} at most. The largest part is {largest}, at "
            f"{sizes[largest]:,}. Shorten it, or take it out of the playbook's context."
        )
    return "\n\n".join(fenced(name, text) for name, text in material.items())


def family_text(family: Family) -> str:
    """One item to a line, in the notation of an answer, with empty fields left out."""
    lines = []
    for name, value in _stated(family).items():
        if isinstance(value, tuple):
            lines += [f"{name}:", *map(_json, value)]
        else:
            lines.append(f"{name}: {_json(value)}")
    return "\n".join(lines) or "This family exists, and is empty."


def report_text(report: Report, files: Collection[str]) -> str:
    """The coverage, and the findings in `files`. What is not listed is counted."""
    by_rule: dict[str, list[Finding]] = {}
    for finding in report.findings:
        if finding.file in files:
            by_rule.setdefault(finding.rule, []).append(finding)
    lines = [coverage.sentence for coverage in report.coverage]
    for findings in by_rule.values():
        listed, rest = findings[:MAX_FINDINGS_OF_A_RULE], findings[MAX_FINDINGS_OF_A_RULE:]
        lines += [f"{f.kind}{' (deferred)' * f.deferred}: {finding_text(f)}" for f in listed]
        if rest:
            lines.append(f"More of the same, not listed: {len(rest)}")
    if others := len(report.findings) - sum(map(len, by_rule.values())):
        lines.append(f"Findings in families that you were not shown: {others}")
    if report.unchecked:
        lines.append(f"Not checked: {', '.join(report.unchecked)}")
    return "\n".join(lines)


def findings_text(findings: Iterable[Finding]) -> str:
    return fenced("findings", "\n".join(f"- {finding_text(finding)}" for finding in findings))


def finding_text(finding: Finding) -> str:
    return f"[{finding.item}] {finding}" if finding.item else str(finding)


def _stated(record: Record) -> dict[str, object]:
    """The team's `x-` keys are its own business, and are not sent."""
    declared = slots(type(record))
    return {name: value for name, value in filled(record).items() if name in declared}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_plain)


def _plain(value: object) -> object:
    return _stated(value) if isinstance(value, Record) else str(value)
