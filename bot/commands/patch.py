"""Drafts that could not land, as patches that `git apply` takes."""

from collections.abc import Sequence
from difflib import unified_diff

from bot.engine.drafting import Draft
from families.merge import merge
from families.specification import Changes, Files


def patch_for(draft: Draft, earlier: Sequence[Draft]) -> str:
    """It applies after the patches for `earlier`, with which it may share a file."""
    spec = earlier[0].base if earlier else draft.base
    for each in (*earlier, draft):
        changes = merge(each.base, spec, each.base.changed(each.changes)).changes
        files, spec = spec.files, spec.changed(changes)
    return _patch(files, changes)


def _patch(files: Files, changes: Changes) -> str:
    lines = [
        line
        for path, content in changes.items()
        for line in unified_diff(
            _lines(files.get(path)),
            _lines(content),
            f"a/{path}" if path in files else "/dev/null",
            "/dev/null" if content is None else f"b/{path}",
        )
    ]
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _lines(content: bytes | None) -> list[str]:
    return [line.decode(errors="replace") for line in (content or b"").splitlines(keepends=True)]
