"""Sets aside long runs of untouched items, so that a small edit to a large file stays cheap."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from families.cutting import cut_file
from families.layout import Entry
from families.schema import Family, sections, slots
from families.splicing import inside

_MARK = "#\U0010fffd"  # a comment that nobody types


class Shelf:
    """`text`, `old` and `new` without the items that are untouched, as are both their neighbours.

    Each run leaves a comment between two items that stay together, which `restore` replaces.
    """

    def __init__(self, text: str, old: Family, new: Family) -> None:
        self.text, self.old, self.new = text, old, new
        self._runs: list[str] = []
        if _MARK not in text:
            root = cut_file(text, slots(type(old)))
            entries = [self._shelve(entry) for entry in root.entries]
            self.text = str(replace(root, entries=entries)) if self._runs else text

    def restore(self, text: str) -> str:
        return (
            re.sub(rf"{_MARK}(\d+)\n", lambda mark: self._runs[int(mark[1])], text)
            if self._runs
            else text
        )

    def _shelve(self, section: Entry) -> Entry:
        name = section.key
        old, new = (getattr(side, name, ()) for side in (self.old, self.new))
        block = inside(section, old) if name in sections(type(self.old)) else None
        if not block or str(block) != section.body:
            return section
        places = _in_play(old, new)
        entries = [block.entries[0]]
        for last, place in pairwise(places):
            above, *run, body = (
                text for entry in block.entries[last + 1 : place + 1] for text in entry
            )
            if run:
                above += f"{_MARK}{len(self._runs)}\n"
                self._runs.append("".join(run))
            entries.append(Entry(above, body))
        shelved = set(map(id, old)) - {id(old[place]) for place in places}
        self.old = self.old.model_copy(update={name: tuple(old[place] for place in places)})
        self.new = self.new.model_copy(update={name: tuple(i for i in new if id(i) not in shelved)})
        return Entry(section.above, str(replace(block, entries=entries)))


def _in_play(old: Sequence[object], new: Sequence[object]) -> list[int]:
    """The first and last positions in `old`, and those on either side of any change."""
    following = dict(pairwise(map(id, new)))
    places = {0, len(old) - 1}
    for place, (one, other) in enumerate(pairwise(map(id, old))):
        if following.get(one) != other:
            places |= {place, place + 1}
    return sorted(places)
