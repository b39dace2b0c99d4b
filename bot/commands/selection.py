"""The requirements that someone means by a few ids."""

from collections.abc import Sequence

from bot.engine.refusal import Refusal
from bot.pages.handoff import Selection
from families.entries import Entry
from families.requirements import Criterion, Requirement, Requirements
from families.roadmap import Release, Roadmap
from families.specification import Specification
from families.suggestions import Suggester


def select(spec: Specification, words: Sequence[str]) -> Selection:
    """Each word names a release, a requirement or a criterion. None means every requirement."""
    everything = _all_requirements(spec)
    named = {entry.id: entry for entry in (_find(spec, w) for w in words if w.strip(","))}
    releases = [entry.item for entry in named.values() if isinstance(entry.item, Release)]
    whole = dict.fromkeys(() if named else everything)
    for entry in named.values():
        if isinstance(entry.item, Release):
            whole.update(dict.fromkeys(entry.item.requirements))
        elif isinstance(entry.item, Requirement):
            whole[entry.id] = None
    ids = dict.fromkeys([*whole, *(entry.parent for entry in named.values() if entry.parent)])
    if not ids:
        raise Refusal(f"The roadmap lists no requirement in `{releases[0].id}`.")
    if lost := [id for id in ids if id not in everything]:
        raise Refusal(f"The roadmap lists `{lost[0]}`, but there is no such requirement.")
    deferred = {id for each in (spec.get(Roadmap) or Roadmap()).deferrals for id in each.items}

    def narrowed(requirement: Requirement) -> Requirement:
        criteria = tuple(
            criterion
            for criterion in requirement.criteria
            if criterion.id in named or (requirement.id in whole and criterion.id not in deferred)
        )
        return requirement.model_copy(update={"criteria": criteria})

    return Selection(spec, releases, [narrowed(everything[id]) for id in ids])


def _all_requirements(spec: Specification) -> dict[str, Requirement]:
    unreadable = [document for document in spec.documents.values() if document.value is None]
    if unreadable:
        raise Refusal(
            "Part of the specification cannot be read. Correct it, then try again.",
            [finding for document in unreadable for finding in document.findings],
        )
    listed = (spec.get(Requirements) or Requirements()).requirements
    if not listed:
        raise Refusal(f"There are no requirements in {spec.folder} yet.")
    requirements: dict[str, Requirement] = {}
    for each in listed:
        if requirements.setdefault(each.id, each) is not each:
            raise Refusal(f"Two requirements have the id `{each.id}`. Give one of them another.")
    return requirements


def _find(spec: Specification, word: str) -> Entry:
    """An id as it is written wins; then any id, alias or release name, in any letter case."""
    word = word.strip(",")
    entries = {
        id: entry
        for id, entry in spec.entries.items()
        if isinstance(entry.item, Release | Requirement | Criterion)
    }
    if word in entries:
        return entries[word]
    found = [e for e in entries.values() if word.casefold() in map(str.casefold, _names(e))]
    if len(found) == 1:
        return found[0]
    if found:
        choices = " or ".join(f"`{entry.id}`" for entry in found[:5])
        raise Refusal(f"`{word}` could mean {choices}. Say which.")
    near = Suggester(name for entry in entries.values() for name in _names(entry)).nearest(word)
    releases = [f"`{id}`" for id, entry in entries.items() if isinstance(entry.item, Release)]
    known = f"The releases are {', '.join(releases[:10])}." if releases else "There is no release."
    advice = f"Did you mean `{near}`?" if near else known
    raise Refusal(f"No release, requirement or criterion is called `{word[:100]}`. {advice}")


def _names(entry: Entry) -> list[str]:
    item = entry.item
    return [item.id, *item.aliases, *([item.name] if isinstance(item, Release) else [])]
