"""The gate that every change passes on its way to a commit. It trusts nothing before it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.engine.drafting import Draft
from bot.engine.refusal import Refusal
from bot.engine.validation import run_faults
from bot.pages.derived import derive, is_derived
from families.coherence import faults
from families.findings import Finding
from families.merge import Conflict, merge
from families.specification import Changes, Specification


@dataclass(frozen=True)
class Landing:
    changes: Changes  # with the derived files; empty if nothing changed
    conflicts: tuple[Conflict, ...]  # where the value already on the branch stayed
    before: Specification
    after: Specification


def gate(current: Specification, changes: Changes) -> Changes:
    """The changes to sources, with the derived files recomputed. No changed file may be invalid."""
    _require_inside(current, changes)
    sources = {
        path: content
        for path, content in changes.items()
        if current.is_source(path) and content != current.files.get(path)
    }
    after = current.changed(sources)
    _refuse([f for f in faults(after) if f.kind == "invalid" and f.file in sources])
    derived = derive(after)
    _require_inside(current, derived)
    return {**sources, **derived}


def land(draft: Draft, current: Specification) -> Landing:
    """Put a draft on the files as they are now, which may have moved on since it began."""
    _require_inside(current, draft.changes)
    drafted = draft.base.changed(draft.changes)
    _refuse(run_faults(draft.base, drafted))
    merged = merge(draft.base, current, drafted)
    changes = gate(current, merged.changes) if merged.changes else {}
    after = current.changed(changes)
    # A link that someone broke meanwhile is only reported, but a clash of ids may not land.
    _refuse([finding for finding in run_faults(current, after) if finding.kind != "dangling"])
    return Landing(changes, merged.conflicts, current, after)


def _require_inside(spec: Specification, paths: Iterable[str]) -> None:
    for path in paths:
        plain = "\\" not in path and {"", ".", ".."}.isdisjoint(path.split("/"))
        if not (plain and (spec.is_source(path) or is_derived(path, spec.folder, None))):
            raise Refusal(
                f"Nothing landed: {path} is not a file of the specification in {spec.folder}/, "
                "and Drafthand writes nowhere else."
            )


def _refuse(findings: Sequence[Finding]) -> None:
    if findings:
        files = " and ".join(dict.fromkeys(finding.file for finding in findings))
        raise Refusal(
            f"Nothing landed, because {files} would not be valid. "
            "Correct what is listed, then try again.",
            findings,
        )
