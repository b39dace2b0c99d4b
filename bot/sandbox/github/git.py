"""A real bare repository, driven through the git program."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

Files = Mapping[str, str | bytes | None]
"""New contents by path. None deletes the file."""

SETTINGS = {
    "core.fsync": "none",
    "core.quotePath": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "receive.autogc": "false",
    "receive.hideRefs": "refs/pull",
    "uploadpack.allowAnySHA1InWant": "true",
    "uploadpack.allowFilter": "true",
    "user.email": "noreply@github.com",
    "user.name": "GitHub",
}
ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_COUNT": str(len(SETTINGS)),
    **{f"GIT_CONFIG_KEY_{n}": key for n, key in enumerate(SETTINGS)},
    **{f"GIT_CONFIG_VALUE_{n}": value for n, value in enumerate(SETTINGS.values())},
}
LOG_FORMAT = "%x1e" + "%x1f".join(
    ["%H", "%P", "%an", "%ae", "%aI", "%B", "%(trailers:only,unfold)", ""]
)


class GitError(Exception):
    """Git failed. The message is what it printed."""


@dataclass(frozen=True)
class Commit:
    sha: str
    parents: list[str]
    author: str
    email: str
    date: str
    message: str
    trailers: dict[str, str]
    """A repeated trailer has its values on separate lines."""
    files: list[str]


@dataclass(frozen=True)
class Git:
    path: Path

    def pipe(self, *arguments: str, stdin: bytes = b"", **environment: str) -> bytes:
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.path,
            env=ENVIRONMENT | environment,
            input=stdin,
            capture_output=True,
        )
        if done.returncode:
            raise GitError((done.stdout + done.stderr).decode(errors="replace"))
        return done.stdout

    def run(self, *arguments: str, stdin: bytes = b"") -> str:
        return self.pipe(*arguments, stdin=stdin).decode(errors="replace").removesuffix("\n")

    def initialise(self, default_branch: str) -> None:
        self.path.mkdir(parents=True)
        self.run("init", "--bare", "--template=", f"--initial-branch={default_branch}")

    def branches(self) -> dict[str, str]:
        listing = self.run(
            "for-each-ref", "--format=%(refname:strip=2) %(objectname)", "refs/heads"
        )
        return dict(line.split(" ") for line in listing.splitlines())

    def has_commit(self, sha: str) -> bool:
        return self.run("cat-file", "--batch-check", stdin=sha.encode()).startswith(f"{sha} commit")

    def read(self, revision: str, path: str) -> str:
        return self.pipe("cat-file", "blob", f"{revision}:{path}").decode()

    def paths(self, revision: str) -> list[str]:
        return self.run("ls-tree", "-rz", "--name-only", revision).split("\0")[:-1]

    def log(self, revisions: str) -> list[Commit]:
        """Oldest first."""
        options = ["--reverse", "--topo-order", "--name-only", "--no-renames", "-z"]
        listing = self.run("log", *options, f"--format={LOG_FORMAT}", revisions, "--")
        return [_parse_commit(entry) for entry in listing.split("\x1e")[1:]]

    def commit(self, branch: str, parent: str | None, files: Files, message: str, by: str) -> str:
        """Put one commit on a branch, in a single process however many files it holds."""
        who = f"{by} <{by}@users.noreply.github.com> {int(time.time())} +0000"
        script = [
            f"commit refs/heads/{branch}\nmark :1\ncommitter {who}\n".encode(),
            _data(message),
        ]
        if parent:
            script.append(f"from {parent}\n".encode())
        for path, content in files.items():
            if content is None:
                script.append(f"D {path}\n".encode())
            else:
                script += [f"M 100644 inline {path}\n".encode(), _data(content)]
        return self.run("fast-import", "--quiet", stdin=b"".join([*script, b"\nget-mark :1\n"]))

    @contextmanager
    def checkout(self, sha: str) -> Iterator["Git"]:
        """A throwaway work tree, for merging."""
        with tempfile.TemporaryDirectory(dir=self.path.parent) as folder:
            self.run("worktree", "add", "--detach", folder, sha)
            yield Git(Path(folder))


def _data(content: str | bytes) -> bytes:
    raw = content.encode() if isinstance(content, str) else content
    return b"data %d\n%b\n" % (len(raw), raw)


def _parse_commit(entry: str) -> Commit:
    sha, parents, author, email, date, message, trailer_lines, names = entry.split("\x1f")
    trailers: dict[str, str] = {}
    for line in trailer_lines.splitlines():
        key, _, value = line.partition(": ")
        trailers[key] = f"{trailers[key]}\n{value}" if key in trailers else value
    files = [name for name in names.lstrip("\0\n").split("\0") if name]
    return Commit(sha, parents.split(), author, email, date, message.rstrip("\n"), trailers, files)
