"""Laying what a source says now over the requirements, and keeping what people have added."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath
from typing import TypeVar

from bot.engine.importing.pairing import follow_moves, pair
from bot.engine.importing.sources import capability
from bot.engine.refusal import Refusal
from families.requirements import Criterion, Requirement, Requirements
from families.schema import Item
from families.specification import Specification
from families.writing import Unwritable, rewrite

T = TypeVar("T", bound=Item)

LINKS = ("goals", "needs", "depends_on")

_SAYS_NOTHING = {"spec", "specs", "requirements", ".kiro", "openspec", "doc", "docs"}
_LONGEST_NAME = 48


class Update:
    """The requirements of a specification, as one import changes them."""

    def __init__(self, spec: Specification) -> None:
        self._spec = spec
        self._family = spec.get(Requirements) or Requirements()
        self._before = requirements_by_id(spec)
        self._taken = set(spec.entries)
        self._repeats = Counter[str]()
        self.requirements = list(self._family.requirements)
        self.kept: list[str] = []
        """The ids of those that are gone from their source, but that someone has built on."""

    def take(self, path: str, found: Sequence[Requirement], vanished: Collection[str]) -> None:
        """Bring in one converted file. `vanished` holds the origins that no longer exist."""
        origins = {path, *self._former_paths(found, vanished)}
        own = [each for each in self.requirements if each.origin in origins]
        # An OpenSpec change and the file that it amends both name a requirement by its title.
        names = {each.aliases[0] for each in found}
        amended = [
            each
            for each in self.requirements
            if each.origin not in origins
            and not names.isdisjoint(each.aliases)
            and capability(each.origin) == capability(path)
        ]
        earlier = pair([*own, *amended], found)
        prefix = _prefix(path)
        revised, added = {}, []
        # Two changes may amend one in turn, and the last must find the criteria as they were.
        held = [self._before.get(old.id, old).criteria if old else () for old in earlier]
        for old, new, before in zip(earlier, found, follow_moves(held, found), strict=True):
            item = self._laid_over(old, new, prefix)
            criteria = self._criteria(before, new.criteria, item.id)
            item = item.model_copy(update={"origin": path, "criteria": criteria})
            if old:
                revised[old.id] = item
            else:
                added.append(item)
        # New ones go beside the rest of their source, so that other lines stay where they are.
        places = (at for at, each in enumerate(self.requirements, 1) if each.origin in origins)
        end = max(places, default=len(self.requirements))
        self.requirements = [revised.get(each.id, each) for each in self.requirements]
        self.requirements[end:end] = added
        self.retire(each for each in own if each.id not in revised)

    def retire(self, gone: Iterable[Requirement]) -> None:
        removed = set()
        for requirement in gone:
            if self._is_built_on(requirement):
                self.kept.append(requirement.id)
            else:
                removed.add(requirement.id)
        self.requirements = [each for each in self.requirements if each.id not in removed]

    def result(self) -> Specification:
        if tuple(self.requirements) == self._family.requirements:
            return self._spec
        value = self._family.model_copy(update={"requirements": tuple(self.requirements)})
        try:
            content = rewrite(self._spec.documents.get(value.family), value)
        except Unwritable as layout:
            raise Refusal(str(layout)) from None
        return self._spec.changed({self._spec.path_of(value.family): content})

    def _former_paths(self, found: Sequence[Requirement], vanished: Collection[str]) -> set[str]:
        """A file has moved here if it is gone, and at least half of what it said is said here."""
        statements = {each.statement for each in found}
        said: dict[str, list[bool]] = {}
        for each in self.requirements:
            if each.origin in vanished:
                said.setdefault(each.origin, []).append(each.statement in statements)
        return {origin for origin, here in said.items() if 2 * sum(here) >= len(here)}

    def _criteria(
        self, old: Sequence[Criterion], found: Sequence[Criterion], parent: str
    ) -> tuple[Criterion, ...]:
        """A criterion with no alias is a person's. It stays, and so does one that is cited."""
        earlier = pair([each for each in old if each.aliases], found)
        now = [self._laid_over(*both, parent) for both in zip(earlier, found, strict=True)]
        ids = {each.id for each in now}
        staying = [each for each in old if not each.aliases or self._is_built_on(each)]
        return *now, *(each for each in staying if each.id not in ids)

    def _laid_over(self, old: T | None, new: T, prefix: str) -> T:
        """Whatever the source does not state stays as it was."""
        if old is None:
            return new.model_copy(update={"id": self._free_id(f"{prefix}-{_slug(new.id)}")})
        stated = {name: value for name, value in new if value and name != "id"}
        stated["aliases"] = tuple(dict.fromkeys((*new.aliases, *old.aliases[1:])))
        return old.model_copy(update=stated)

    def _free_id(self, wanted: str) -> str:
        id = wanted
        while id in self._taken:
            self._repeats[wanted] += 1
            id = f"{wanted}-{self._repeats[wanted] + 1}"
        self._taken.add(id)
        return id

    def _is_built_on(self, item: Requirement | Criterion) -> bool:
        if item.model_extra or self._spec.citing(item.id):
            return True
        return isinstance(item, Requirement) and (
            any(getattr(item, name) for name in LINKS)
            or any(self._is_built_on(c) or not c.aliases for c in item.criteria)
        )


def requirements_by_id(spec: Specification) -> dict[str, Requirement]:
    return {each.id: each for each in (spec.get(Requirements) or Requirements()).requirements}


def _prefix(path: str) -> str:
    """From the path alone, so that a source gets the same ids on any branch."""
    parts = PurePosixPath(capability(path)).with_suffix("").parts
    return "-".join(_slug(part) for part in parts if part.lower() not in _SAYS_NOTHING) or "req"


def _slug(name: str) -> str:
    words = re.findall(r"[^\W_]+(?:\.\d\w*)*", name.lower())
    slug = "-".join(words) or "item"
    return slug if len(slug) <= _LONGEST_NAME else slug[:_LONGEST_NAME].rsplit("-", 1)[0]
