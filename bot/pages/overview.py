"""The two pages about the whole specification: its index and its coherence report."""

import re

from bot.markup import code, inline, prose
from bot.pages.atlas import COHERENCE, INDEX, Atlas, family_path
from bot.pages.diagrams import timeline
from bot.pages.family_page import navigation, source_link, summary
from bot.pages.text import blocks, bullets, heading_for, section, table
from families.brief import Brief
from families.coherence import check
from families.findings import Finding
from families.questions import Questions
from families.registry import FAMILIES
from families.roadmap import Roadmap

_GROUPS = {
    "invalid": ("Invalid", "A file cannot be read, or contradicts itself."),
    "dangling": ("Dangling", "An item points at something that is not there."),
    "gap": ("Gaps", "Something is uncovered or doubtful."),
    "deferred": ("Deferred", "These gaps are deliberate."),
}


def index_page(atlas: Atlas) -> str:
    spec = atlas.spec
    brief, roadmap, questions = spec.get(Brief), spec.get(Roadmap), spec.get(Questions)
    unanswered = [each.id for each in questions.questions if each.is_open] if questions else []
    intent = source_link(atlas, INDEX, spec.intent_path)
    return blocks(
        navigation(atlas, INDEX),
        f"# {inline(brief.product) if brief else 'Specification'}",
        prose(brief.problem) if brief else "",
        f"It began with {intent}, in its creator's own words." if spec.intent else "",
        section("## Goals", _goals(atlas, brief) if brief else ""),
        section("## Roadmap", timeline(roadmap, atlas) if roadmap else ""),
        section("## Open questions", bullets(atlas.link(each, INDEX) for each in unanswered)),
        "## Contents",
        table(["Read", "About", "Edit"], [_contents_row(atlas, family) for family in FAMILIES]),
        f"The YAML files are the specification. These pages and the [coherence report]({COHERENCE})"
        " are computed from them; after an edit by hand, run `drafthand refresh`.",
    )


def _goals(atlas: Atlas, brief: Brief) -> str:
    measures: dict[str, list[str]] = {goal.id: [] for goal in brief.goals}
    for metric in brief.metrics:
        measure = ": ".join(filter(None, [inline(metric.label), inline(metric.target)]))
        for goal in metric.goals:
            measures.get(goal, []).append(measure)
    rows = [[atlas.link(goal, INDEX), "<br>".join(each)] for goal, each in measures.items()]
    return table(["Goal", "Measured by"], rows)


def _contents_row(atlas: Atlas, family: str) -> list[str]:
    document = atlas.spec.documents.get(family)
    if document is None:
        return [heading_for(family), summary(family), "*not written yet*"]
    source = source_link(atlas, INDEX, document.path)
    edit = source if document.value else f"{source} **cannot be read**"
    return [f"[{heading_for(family)}]({family_path(family)})", summary(family), edit]


def coherence_page(atlas: Atlas) -> str:
    """No totals, lines, positions or dates: two branches then seldom change the same line."""
    report = check(atlas.spec)
    groups: dict[str, set[tuple[str, str, str]]] = {group: set() for group in _GROUPS}
    for finding in report.findings:
        group = groups["deferred" if finding.deferred else finding.kind]
        group.add((finding.file, finding.item or "", _finding_line(atlas, finding)))
    absent = map(heading_for, report.unchecked)
    return blocks(
        navigation(atlas, COHERENCE),
        "# Coherence",
        "What the links between items show. It is computed, with no model, and blocks nothing."
        " For totals, line numbers and stale sources, run `drafthand check`.",
        "" if report.findings else "No findings.",
        *(
            blocks(f"## {title}", meaning, bullets(line for *_, line in sorted(groups[group])))
            for group, (title, meaning) in _GROUPS.items()
            if groups[group]
        ),
        section("## Not checked", bullets(f"{name}: not written yet" for name in absent)),
    )


def _finding_line(atlas: Atlas, finding: Finding) -> str:
    source = source_link(atlas, COHERENCE, finding.file)
    subject = atlas.link(finding.item, COHERENCE) if finding.item else source
    message = re.sub(r"(?<=already set) on line \d+", "", finding.message)
    return f"{subject}: {inline(message)} <sub>{code(finding.rule)}</sub>"
