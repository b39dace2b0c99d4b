"""Changes as a patch that `git apply` takes."""

from difflib import unified_diff

from families.specification import Changes, Files


def patch(files: Files, changes: Changes) -> str:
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
