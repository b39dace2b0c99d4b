"""What someone probably meant to type."""

from bisect import bisect_left
from collections.abc import Iterable

_LONGEST = 100
_NEIGHBOURS = 15


class Suggester:
    """Finds the nearest of many names without comparing them all.

    A slip leaves the start or the end of a name intact, so only the names that sort next to it,
    forwards or backwards, are compared.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.casefold(): name for name in sorted(names) if len(name) <= _LONGEST}
        self._forwards = sorted(self._names)
        self._backwards = sorted(name[::-1] for name in self._names)

    def nearest(self, typed: str) -> str | None:
        from difflib import get_close_matches  # Only a faulty file pays for the import.

        typed = typed[:_LONGEST].casefold()
        nearby = {name[::-1] for name in _around(self._backwards, typed[::-1])}
        nearby.update(_around(self._forwards, typed))
        matches = get_close_matches(typed, nearby, n=1, cutoff=0.7)
        return self._names[matches[0]] if matches else None


def _around(names: list[str], name: str) -> list[str]:
    position = bisect_left(names, name)
    return names[max(position - _NEIGHBOURS, 0) : position + _NEIGHBOURS]
