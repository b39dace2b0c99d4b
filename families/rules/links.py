"""Rules that hold for every link, read from the `Ref` on its field."""

from collections.abc import Iterator
from functools import cached_property

from families.entries import ids_in, links_in
from families.registry import item_class
from families.rules.rule import Problem, Problems, Scope, rule
from families.schema import Record, Ref, Slot, slots
from families.specification import Specification
from families.suggestions import Suggester

_MOST_SUGGESTIONS = 50
"""For each field. Past this many missing ids, the cause is not a slip of the finger."""


@rule("invalid")
def orphan_reference(scope: Scope) -> Problems:
    """A link within a family names nothing, so the file contradicts itself.

    This covers a claim's source, a resource's owner and both ends of a relationship.

    Fails:
        domain:
          resources: [{id: res-tool, name: Tool}]
          relationships: [{id: rel-loans, source: res-tool, target: res-loan}]
    """
    for link, problem in _broken_links(scope, within_family=True):
        if link not in scope.spec.entries:
            yield problem


@rule("invalid")
def wrong_kind_reference(scope: Scope) -> Problems:
    """A link within a family names an item that its field cannot hold.

    Fails:
        market:
          needs: [{id: need-borrow, statement: Borrow a drill for a day.}]
          competitors: [{id: comp-hire, name: Hire shops, segments: [need-borrow]}]
    """
    for link, problem in _broken_links(scope, within_family=True):
        if link in scope.spec.entries:
            yield problem


@rule("dangling")
def dangling_reference(scope: Scope) -> Problems:
    """A link names something that another family lacks, often because it was removed there.

    A link into a family that is absent or unreadable is not checked.

    Fails:
        brief:
          product: Toolshed
        requirements:
          requirements: [{id: req-book, statement: A member can book a tool., goals: [goal-gone]}]
    """
    for _, problem in _broken_links(scope, within_family=False):
        yield problem


@rule("invalid")
def repeated_reference(scope: Scope) -> Problems:
    """An id that is listed twice is usually a slip for another one.

    Fails:
        market:
          segments: [{id: seg-renters, name: Renters}]
          needs: [{id: need-borrow, statement: Borrow., segments: [seg-renters, seg-renters]}]
    """
    for kind in scope.places:
        for name in (slot.name for slot in slots(kind).values() if slot.kind == "links"):
            for record in scope.every(kind):
                links = getattr(record, name)
                if len(links) > 1 and len(set(links)) < len(links):
                    first: dict[str, int] = {}
                    for index, link in enumerate(links):
                        if first.setdefault(link, index) != index:
                            message = f'"{link}" is listed twice; remove one'
                            yield Problem(record, message, (name, index))


def _broken_links(scope: Scope, *, within_family: bool) -> Iterator[tuple[str, Problem]]:
    for family, slot, ref, kind in _link_fields(scope.spec):
        if (ref.families == (family,)) != within_family or not _can_check(scope.spec, ref):
            continue
        targets = _Targets(scope, ref)
        if targets.ids.issuperset(links_in(scope.every(kind), slot)):
            continue
        for record in scope.every(kind):
            for index, link in enumerate(ids_in(record, slot.name)):
                if link not in targets.ids:
                    at = (slot.name, index) if slot.kind == "links" else (slot.name,)
                    yield link, Problem(record, targets.explain(link), at)


def _link_fields(spec: Specification) -> Iterator[tuple[str, Slot, Ref, type[Record]]]:
    for family, document in spec.documents.items():
        for kind in document.places:
            for slot in slots(kind).values():
                if slot.ref:
                    yield family, slot, slot.ref, kind


def _can_check(spec: Specification, ref: Ref) -> bool:
    """Whether every family that could hold the target is there to be read."""
    documents = [spec.documents.get(family) for family in ref.families or spec.documents]
    return all(document and document.value for document in documents)


class _Targets:
    """The items that one field may link to."""

    def __init__(self, scope: Scope, ref: Ref) -> None:
        self._spec = scope.spec
        self._ref = ref
        self._kinds = [item_class(section) for section in ref.sections]
        self._items = scope.items_of(self._kinds or scope.places)
        self._advice: dict[str, str] = {}
        self.ids = {item.id for item in self._items}

    def explain(self, link: str) -> str:
        kinds = [kind.noun for kind in self._kinds] or ["item"]
        wanted = " or ".join(filter(None, (", ".join(kinds[:-1]), kinds[-1])))
        where = " or the ".join(self._ref.families) or "specification"
        return f'no {wanted} "{link}" in the {where}; {self._advise(link)}'

    def _advise(self, link: str) -> str:
        if other := self._spec.entries.get(link):
            return f"that id belongs to the {other.section} of the {other.family}"
        if "," in link:
            return f"write several ids as a list: [{link}]"
        if link not in self._advice and len(self._advice) < _MOST_SUGGESTIONS:
            meant = self._aliases.get(link) or self._suggester.nearest(link)
            self._advice[link] = f'did you mean "{meant}"?' if meant else ""
        return self._advice.get(link) or "cite one that exists, or remove the link"

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {alias: item.id for item in self._items for alias in item.aliases}

    @cached_property
    def _suggester(self) -> Suggester:
        return Suggester(self.ids)
