"""Reading and writing a repository's objects. Nothing here needs a working tree."""

import asyncio
import io
import re
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import git

from bot.adapters.disk import SPECIFICATION_SUFFIXES, LinkRefusal, pass_over_link
from bot.engine.commits import Commit, Edit
from bot.engine.refusal import Refusal
from families.specification import Changes, Files, Specification

_DEADLINE_SECONDS = 300
_REGULAR_MODES = ("100644", "100755")
_FOLDER_MODE = "040000"
_NO_BLOB_MODES = ("000000", "160000")  # nothing, or a submodule
_EDIT = re.compile(r":(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0|(\w+)\0")
_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)

# Its own threads, so that slow transfers never hold up the job queue's.
_threads = ThreadPoolExecutor(max_workers=32, thread_name_prefix="git")


class GitError(Exception):
    """A git command failed. The text is git's own."""


class Entry(NamedTuple):
    mode: str
    oid: str


class Git:
    def __init__(self, path: Path, environment: Mapping[str, str] | None = None) -> None:
        self.path = path
        self._environment = {"GIT_LITERAL_PATHSPECS": "1", **(environment or {})}

    async def run(
        self,
        *arguments: str,
        stdin: bytes = b"",
        environment: Mapping[str, str] | None = None,
        allow: Collection[int] = (0,),
    ) -> bytes:
        def execute() -> tuple[int, bytes, str]:
            with tempfile.TemporaryFile() as stream:
                stream.write(stdin)
                stream.seek(0)
                return git.Git(self.path).execute(
                    ["git", *arguments],
                    istream=stream,
                    env={**self._environment, **(environment or {})},
                    with_extended_output=True,
                    with_exceptions=False,
                    stdout_as_string=False,
                    strip_newline_in_stdout=False,
                    kill_after_timeout=_DEADLINE_SECONDS,
                )

        running = asyncio.get_running_loop().run_in_executor(_threads, execute)
        try:
            status, output, errors = await asyncio.shield(running)
        except asyncio.CancelledError:
            await asyncio.wait([running])  # or a push could land after we said that it had not
            raise
        if status not in allow:
            raise GitError(errors or output.decode(errors="replace"))
        return output

    async def text(self, *arguments: str, allow: Collection[int] = (0,)) -> str:
        return (await self.run(*arguments, allow=allow)).decode(errors="replace").strip()

    async def entries(self, commit: str, paths: Collection[str], *options: str) -> dict[str, Entry]:
        if not paths:  # git would list everything
            return {}
        listing = await self.run("ls-tree", "-z", *options, commit, "--", *paths)
        rows = re.findall(r"(\d+) \w+ (\w+)\t([^\0]+)\0", listing.decode(errors="replace"))
        return {path: Entry(mode, oid) for mode, oid, path in rows}

    async def read(
        self,
        commit: str,
        paths: Collection[str],
        suffixes: tuple[str, ...] = SPECIFICATION_SUFFIXES,
    ) -> Files:
        """Read the files at or under `paths` whose names end in one of `suffixes`."""
        wanted = {}
        for path, entry in (await self.entries(commit, paths, "-r")).items():
            if entry.mode not in _REGULAR_MODES:
                pass_over_link(path, paths, suffixes)
            elif path.endswith(suffixes):
                wanted[path] = entry.oid
        blobs = await self.blobs(wanted.values())
        return {path: blobs[oid] for path, oid in wanted.items()}

    async def specification(self, commit: str, folder: str) -> Specification:
        return Specification(await self.read(commit, [folder]), folder)

    async def version(self, spec: Specification, commit: str) -> Specification:
        """`spec` as it is at another commit. Files that are the same are not parsed again."""
        return spec.changed({**dict.fromkeys(spec.files), **await self.read(commit, [spec.folder])})

    async def obtain(self, oids: Collection[str]) -> None:
        """Make sure that these objects are here. A checkout's git sees to that itself."""

    async def blobs(self, oids: Collection[str]) -> dict[str, bytes]:
        if not oids:
            return {}
        await self.obtain(oids)
        batch = io.BytesIO(await self.run("cat-file", "--batch", stdin=lines(set(oids))))
        blobs = {}
        while header := batch.readline():
            oid, _, size = header.decode().split()
            blobs[oid] = batch.read(int(size))
            batch.readline()
        return blobs

    async def log(self, *revisions: str, paths: Collection[str] | None = None) -> list[Commit]:
        """Commits, newest first. With `paths`, only those that change them."""
        if paths is not None and not paths:
            return []
        fields = "%H%x1f%P%x1f%aI%x1f%an%x1f%(trailers:only,unfold)%x1f%s"
        output = await self.run(
            *("log", "-z", "--topo-order", "--no-show-signature", f"--format={fields}"),
            *(*revisions, "--", *(paths or ())),
        )
        return [_commit(record) for record in output.decode(errors="replace").split("\0") if record]

    async def merge_base(self, one: str, other: str) -> str:
        if commit := await self.text("merge-base", one, other, allow=(0, 1)):
            return commit
        raise Refusal("The two branches share no history. If this clone is shallow, deepen it.")

    async def is_shallow(self) -> bool:
        return await self.text("rev-parse", "--is-shallow-repository") == "true"

    async def contains(self, tip: str, commit: str) -> bool:
        return await self.text("merge-base", tip, commit, allow=(0, 1, 128)) == commit

    async def changed(
        self, before: str, after: str, paths: Collection[str] | None = None
    ) -> set[str]:
        """The files that differ. Their contents are not needed, so none is downloaded."""
        if paths is not None and not paths:
            return set()
        return set(await self.edits(before, after, "--", *(paths or ())))

    async def edits(self, *arguments: str) -> dict[str, Edit]:
        """How the files differ between two commits."""
        return _edits(await self.run("diff-tree", "-r", "-z", *arguments))[""]

    async def edits_by(self, commits: Iterable[str]) -> Mapping[str, dict[str, Edit]]:
        """What each of these commits did to its parent's files."""
        arguments = "diff-tree", "-r", "-z", "--root", "--stdin"
        return _edits(await self.run(*arguments, stdin=lines(commits)))

    async def lines_in_diff(self, before: str, after: str, path: str) -> set[int]:
        """The lines of `path` that a diff shows, context included: where a thread can go."""
        diff = await self.run("diff-tree", "-p", "-U3", before, after, "--", path)
        return {
            line
            for start, count in _HUNK.findall(diff)
            for line in range(int(start), int(start) + int(count or 1))
        }

    async def commit(
        self,
        parents: Sequence[str],
        changes: Changes,
        message: str,
        author: str,
        tree: str | None = None,
    ) -> str:
        """Store a commit of `tree`, or the first parent's, with `changes`. No branch moves."""
        await self.refuse_links(tree or parents[0], changes)
        script = [
            f"commit refs/drafthand/new\nmark :1\ncommitter {author} now\n".encode(),
            _data(message.encode()),
            f"from {parents[0]}\n".encode(),
            *(f"merge {parent}\n".encode() for parent in parents[1:]),
        ]
        if tree:
            script.append(f'M {_FOLDER_MODE} {tree} ""\n'.encode())
        for path, content in changes.items():
            if content is None:
                script.append(f"D {_quoted(path)}\n".encode())
            else:
                script += f"M 100644 inline {_quoted(path)}\n".encode(), _data(content)
        script.append(b"\nget-mark :1\nreset refs/drafthand/new\n")
        output = await self.run(
            "fast-import", "--quiet", "--date-format=now", stdin=b"".join(script)
        )
        return output.decode().strip()

    async def refuse_links(self, commit: str, paths: Iterable[str]) -> None:
        steps = {str(step) for path in paths for step in (path, *PurePosixPath(path).parents[:-1])}
        for path, entry in (await self.entries(commit, steps, "-t")).items():
            if path in steps and entry.mode not in (*_REGULAR_MODES, _FOLDER_MODE):
                raise LinkRefusal(path)


def lines(values: Iterable[str]) -> bytes:
    return "".join(f"{value}\n" for value in values).encode()


def _commit(record: str) -> Commit:
    sha, parents, time, author, trailers, subject = record.split("\x1f", 5)
    pairs = tuple(re.findall(r"^([\w-]+): (.*)$", trailers, re.MULTILINE))
    return Commit(sha, tuple(parents.split()), datetime.fromisoformat(time), author, subject, pairs)


def _edits(raw: bytes) -> Mapping[str, dict[str, Edit]]:
    """Git's raw diff, by the commit that heads each part of it."""
    edits: dict[str, dict[str, Edit]] = defaultdict(dict)
    commit = ""
    for *modes, old, new, path, heading in _EDIT.findall(raw.decode(errors="replace")):
        if heading:
            commit = heading
        else:
            sides = zip(modes, (old, new), strict=True)
            edits[commit][path] = Edit(*(None if m in _NO_BLOB_MODES else oid for m, oid in sides))
    return edits


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)


def _quoted(path: str) -> str:
    return '"' + re.sub(r'["\\\n]', lambda match: f"\\{ord(match[0]):03o}", path) + '"'
