"""Keeping a body within GitHub's limit by cutting its longest sections, and no others."""

import re

SECTION_BREAK = "\x1e"
LIMIT = 64_000  # bytes; GitHub takes 65,536 characters, and a marker goes in front


def sections(text: str) -> list[str]:
    return [section.strip() for section in text.split(SECTION_BREAK) if section.strip()]


def shorten(text: str, whole: str) -> str:
    """`whole` is a link to where everything can be read."""
    parts = sections(text)
    share = _share([len(section.encode()) + 2 for section in parts])
    notice = f"*Shortened to fit. See {whole}.*"
    return "\n\n".join(
        section if len(section.encode()) <= share else _cut(section, share, notice)
        for section in parts
    )


def _share(sizes: list[int]) -> int:
    """The most that one section may take, once the short ones have all they need."""
    room = LIMIT
    for index, size in enumerate(sorted(sizes)):
        if size > (share := room // (len(sizes) - index)):
            return share
        room -= size
    return LIMIT


def _cut(section: str, size: int, notice: str) -> str:
    room = max(size - len(notice.encode()) - 200, 0)
    # Whole lines only, so that no escape, link or code span is cut in two.
    kept = section.encode()[:room].decode(errors="ignore").split("\n")[:-1]
    fence, folds = "", 0
    for line in kept:
        if fence:
            fence = "" if line == fence else fence
        elif opening := re.match("```+", line):
            fence = opening[0]
        else:
            folds += line.startswith("<details>") - line.startswith("</details>")
    return "\n".join([*kept, fence, "", notice, *["\n</details>"] * folds])
