"""Drafts that could not land, as comments. A patch is useless if cut, so a long one is split."""

from collections.abc import Iterator, Sequence

from bot.commands.run import Run
from bot.views.markdown import render
from bot.views.place import Place

_PART_BYTES = 60_000


def patch_comments(runs: Sequence[Run], place: Place) -> Iterator[str]:
    for run in runs:
        parts = _split(run.patch)
        for number, part in enumerate(parts, 1):
            yield render(run, place, "patch", part=part, number=number, count=len(parts))


def _split(patch: str) -> list[str]:
    parts: list[bytes] = []
    for line in patch.encode().splitlines(keepends=True):
        if not parts or len(parts[-1]) + len(line) > _PART_BYTES:
            parts.append(b"")
        parts[-1] += line
    return [part.decode() for part in parts]
