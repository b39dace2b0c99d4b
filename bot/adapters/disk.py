"""Text files under a folder on this machine, read and written without following links."""

from collections.abc import Collection
from pathlib import Path

from bot.engine.refusal import Refusal
from families.specification import Changes, Files

YAML = (".yaml", ".yml")
SPECIFICATION_SUFFIXES = (*YAML, ".md")


class LinkRefusal(Refusal):
    def __init__(self, path: str) -> None:
        super().__init__(
            f"{path} is a symbolic link or a submodule, and Drafthand follows neither. "
            "Put the real file or folder there."
        )


def read_files(
    root: Path, paths: Collection[str], suffixes: tuple[str, ...] = SPECIFICATION_SUFFIXES
) -> Files:
    """Read the files at or under `paths` whose names end in one of `suffixes`."""
    files = {}
    for path in paths:
        linked = (root / path).is_symlink()
        start = root / path if linked else _inside(root, path)
        for file in (start, *([] if linked else sorted(start.rglob("*")))):
            name = file.relative_to(root).as_posix()
            if file.is_symlink():
                pass_over_link(name, paths, suffixes)
            elif name.endswith(suffixes) and file.is_file():
                files[name] = file.read_bytes()
    return files


def pass_over_link(link: str, paths: Collection[str], suffixes: tuple[str, ...]) -> None:
    """A linked document is skipped. Skipping YAML would pass a family off as absent."""
    if YAML[0] in suffixes and (link in paths or link.endswith(YAML)):
        raise LinkRefusal(link)


def write_files(root: Path, changes: Changes) -> None:
    targets = {_inside(root, path): content for path, content in changes.items()}
    for file, content in targets.items():
        if content is None:
            file.unlink(missing_ok=True)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


def _inside(root: Path, path: str) -> Path:
    for step in (Path(path), *Path(path).parents[:-1]):
        if (root / step).is_symlink():
            raise LinkRefusal(step.as_posix())
    if not (root / path).resolve().is_relative_to(root.resolve()):
        raise Refusal(f"{path} is outside this repository.")
    return root / path
