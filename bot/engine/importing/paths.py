"""A path as a person types or pastes it, made relative to the repository's top."""

import posixpath
import re
from urllib.parse import unquote

from bot.engine.refusal import Refusal


def repository_path(typed: str, *, here: str = ".", repository: str | None = None) -> str:
    """`here` is the folder that the person stands in, and `repository` its `owner/name`."""
    path = typed.rstrip(",").replace("\\", "/")
    if "://" in path:
        link = re.search(r"://[^/]+/([^/]+/[^/]+)/(?:blob|tree)/[^/]+/([^?#]+)", path)
        if not (link and repository and link[1].lower() == repository.lower()):
            raise Refusal(f"Import reads only this repository. Give a path in it, not `{typed}`.")
        path = unquote(link[2])
    path = posixpath.normpath(f"{here}/{path}")
    if path.partition("/")[0] == "..":
        raise Refusal(f"`{typed}` is outside this repository. Copy it in, then import it.")
    return path


def is_plain(path: str) -> bool:
    """Whether it is a path inside the repository, written as git writes it."""
    return path.isprintable() and {"", ".", ".."}.isdisjoint(path.split("/"))
