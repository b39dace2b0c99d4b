"""Every derived file, and how to tell one from a file that a person wrote."""

import re
from collections.abc import Iterator

from bot.pages.atlas import COHERENCE, INDEX, PAGES, Atlas, decision_path
from bot.pages.family_page import decision_page, family_page
from bot.pages.overview import coherence_page, index_page
from families.decisions import Decisions
from families.registry import FAMILIES
from families.specification import Changes, Specification

_SIGNATURE = "<!-- Computed by Drafthand"
_NOTICE = f"{_SIGNATURE} from the YAML files. Edits here are overwritten. -->"
_OUR_NAMES = re.compile(
    rf"{INDEX}|{COHERENCE}|{PAGES}/(({'|'.join(FAMILIES)})(-\d+)?|decisions/[a-z0-9-]+)\.md"
)


def derive(spec: Specification) -> Changes:
    """The derived files that differ from `spec.files`, and None for those no longer wanted.

    `spec.files` must hold everything in the folder, or a person's file cannot be respected.
    """
    ours = {path for path, content in spec.files.items() if is_derived(path, spec.folder, content)}
    # On many disks, writing README.md would replace a person's readme.md.
    theirs = {path.casefold() for path in spec.files if path not in ours}
    wanted = {
        f"{spec.folder}/{name}": f"{_NOTICE}\n\n{page}\n".encode() for name, page in _pages(spec)
    }
    changes: dict[str, bytes | None] = dict.fromkeys(ours - wanted.keys())
    for path, content in wanted.items():
        # Git may have checked the file out with CRLF.
        present = spec.files.get(path, b"").replace(b"\r\n", b"\n")
        if content != present and path.casefold() not in theirs:
            changes[path] = content
    return dict(sorted(changes.items()))


def is_derived(path: str, folder: str, content: bytes | None = None) -> bool:
    """Whether a file has one of our names and starts with our notice.

    Without content the name alone decides, and the file may yet be a person's.
    """
    name = path.removeprefix(f"{folder}/")
    if name == path or not _OUR_NAMES.fullmatch(name):
        return False
    return content is None or content[:100].decode("utf-8-sig", "replace").startswith(_SIGNATURE)


def _pages(spec: Specification) -> Iterator[tuple[str, str]]:
    if not spec.documents:
        return
    atlas = Atlas(spec)
    yield INDEX, index_page(atlas)
    yield COHERENCE, coherence_page(atlas)
    for family, sheets in atlas.sheets.items():
        for sheet in sheets:
            yield sheet.path, family_page(atlas, spec.documents[family], sheet)
    for decision in (spec.get(Decisions) or Decisions()).decisions:
        yield decision_path(decision), decision_page(atlas, decision)
