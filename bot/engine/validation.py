"""What a run answers for. Gaps are not here: a model could close them all by linking everything."""

from collections.abc import Collection, Iterator, Set

from bot.engine.playbook import NOTES
from families.coherence import faults
from families.entries import ids_in
from families.findings import Finding, Location, path_text
from families.questions import Question
from families.schema import Item, slots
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


def links_to_nowhere(
    before: Specification, after: Specification, to_come: Collection[str] = ()
) -> Iterator[Finding]:
    """New links into an absent family. The report leaves them unchecked, so they dangle later."""
    for family, document in after.documents.items():
        if document.content == before.files.get(document.path):
            continue
        old = {(item, link) for item, link, _, _ in _uncheckable(before, family, to_come)}
        for item, link, location, absent in _uncheckable(after, family, to_come):
            if (item, link) not in old:
                message = f'there is no {absent} yet, so "{link}" names nothing; remove the link'
                line, path = document.line(location), path_text(location)
                yield Finding("absent-family", "dangling", document.path, line, item, path, message)


def note_faults(before: Specification, after: Specification) -> Iterator[Finding]:
    """A run may add only a few decisions and questions, and recommends answers but gives none."""
    for family in NOTES:
        file = after.path_of(family)
        entries = after.documents[family].entries if family in after.documents else []
        new = [entry for entry in entries if entry.id not in before.entries]
        if len(new) > MAX_NEW_NOTES:
            advice = f"keep the {MAX_NEW_NOTES} that matter most and remove the rest"
            message = f"this run adds {len(new)} {family}; {advice}"
            yield Finding("too-many-notes", "invalid", file, 1, None, family, message)
        for entry in new:
            for rule, message in _question_faults(entry.item):
                line, path = after.documents[family].line(entry.path), path_text(entry.path)
                yield Finding(rule, "invalid", file, line, entry.id, path, message)


def _question_faults(item: Item) -> Iterator[tuple[str, str]]:
    if not isinstance(item, Question):
        return
    if not item.default.strip():
        advice = "recommend the answer that the draft assumes"
        yield "no-default", f"the question has no default; {advice}"
    if item.answer.strip():  # it would pass for a person's, and nobody would ever be asked
        advice = "leave `answer` empty, or remove the question if it is settled"
        yield "self-answered", f"nobody has been asked this question yet; {advice}"


def _uncheckable(
    spec: Specification, family: str, to_come: Collection[str]
) -> Iterator[tuple[str | None, str, Location, str]]:
    """Each link that only an absent family could hold: its item, id, place and that family."""
    places = spec.documents[family].places if family in spec.documents else {}
    for kind, found in places.items():
        for name, ref in ((slot.name, slot.ref) for slot in slots(kind).values() if slot.ref):
            if absent := [f for f in ref.families if f not in spec.documents and f not in to_come]:
                known = {entry.id for entry in spec.targets(ref)}
                for record, path, holder in found:
                    for link in (link for link in ids_in(record, name) if link not in known):
                        yield vars(record).get("id", holder), link, (*path, name), absent[0]


def _items(spec: Specification, families: Collection[str]) -> dict[tuple[str, str | None], Item]:
    return {
        (document.path, entry.id): entry.item
        for document in spec.documents.values()
        if document.family in families
        for entry in document.entries
    }
