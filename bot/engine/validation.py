"""What a run answers for. Gaps are not here: a model could close them all by linking everything."""

from collections.abc import Collection, Iterator, Set

from bot.engine.playbook import NOTES
from families.coherence import faults
from families.findings import Finding, path_text
from families.questions import Question
from families.schema import Item
from families.specification import Specification

MAX_NEW_NOTES = 5


def run_faults(
    before: Specification,
    after: Specification,
    outputs: Collection[str] = (),
    known_addresses: Set[str] | None = None,
) -> list[Finding]:
    """Anything invalid in an output or a changed file, and the bad links and ids that it wrote."""
    owned = [
        family
        for family, document in after.documents.items()
        if family in outputs or document.content != before.files.get(document.path)
    ]
    paths = {after.path_of(family) for family in owned}
    old, new = _items(before, owned), _items(after, owned)

    def is_the_runs(finding: Finding) -> bool:
        key = finding.file, finding.item
        if finding.kind == "dangling":
            return old.get(key) != new.get(key)
        return finding.kind == "invalid" or key not in old  # otherwise, a clash of ids

    found = faults(after, known_addresses=known_addresses)
    return [finding for finding in found if finding.file in paths and is_the_runs(finding)]


def note_faults(before: Specification, after: Specification) -> Iterator[Finding]:
    """A run may add only a few decisions and questions, and must recommend each answer."""
    for family in NOTES:
        file = after.path_of(family)
        entries = after.documents[family].entries if family in after.documents else []
        new = [entry for entry in entries if entry.id not in before.entries]
        if len(new) > MAX_NEW_NOTES:
            advice = f"keep the {MAX_NEW_NOTES} that matter most and remove the rest"
            message = f"this run adds {len(new)} {family}; {advice}"
            yield Finding("too-many-notes", "invalid", file, 1, None, family, message)
        for entry in new:
            if isinstance(entry.item, Question) and not entry.item.default.strip():
                line, path = after.documents[family].line(entry.path), path_text(entry.path)
                message = "the question has no default; recommend the answer that the draft assumes"
                yield Finding("no-default", "invalid", file, line, entry.id, path, message)


def _items(spec: Specification, families: Collection[str]) -> dict[tuple[str, str | None], Item]:
    return {
        (document.path, entry.id): entry.item
        for document in spec.documents.values()
        if document.family in families
        for entry in document.entries
    }
