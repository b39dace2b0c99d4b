"""What a run answers for. Gaps are not here: a model could close them all by linking everything."""

from collections.abc import Collection, Iterator, Set

from families.coherence import faults
from families.findings import Finding
from families.questions import Question
from families.specification import Entry, Specification

MAX_NEW_NOTES = 5


def run_faults(
    before: Specification,
    after: Specification,
    outputs: Collection[str],
    known_addresses: Set[str] | None = None,
) -> list[Finding]:
    """Anything invalid in an output or a changed file, and any bad link on an item it wrote."""
    owned = {
        document.path
        for family, document in after.documents.items()
        if family in outputs or document.content != before.files.get(document.path)
    }
    found = [
        finding
        for finding in faults(after, known_addresses=known_addresses)
        if finding.file in owned
        and (finding.kind == "invalid" or _was_written(finding.item, before, after))
    ]
    return found


def note_faults(before: Specification, after: Specification) -> Iterator[Finding]:
    """A run may add only a few decisions and questions, and must recommend each answer."""
    new = [entry for id, entry in after.entries.items() if id not in before.entries]
    for family in ("decisions", "questions"):
        notes = [entry for entry in new if entry.family == family]
        if len(notes) > MAX_NEW_NOTES:
            advice = f"keep the {MAX_NEW_NOTES} that matter most and remove the rest"
            message = f"this run adds {len(notes)} {family}; {advice}"
            yield Finding(
                "too-many-notes", "invalid", after.path_of(family), 1, None, family, message
            )
    for entry in new:
        if isinstance(entry.item, Question) and not entry.item.default.strip():
            message = "the question has no default; recommend the answer that the draft assumes"
            yield _finding("no-default", entry, after, message)


def _was_written(id: str | None, before: Specification, after: Specification) -> bool:
    if id is None or id not in after.entries:
        return False
    return id not in before.entries or before.entries[id].item != after.entries[id].item


def _finding(rule: str, entry: Entry, spec: Specification, message: str) -> Finding:
    return Finding(rule, "invalid", *spec.locate(entry.id), entry.id, entry.path, message)
