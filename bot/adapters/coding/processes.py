"""Running a repository's programs: without GitHub's credentials, and never outliving their use."""

import asyncio
import os
import re
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from bot.engine.refusal import Refusal
from bot.markup import printable

_WITHHELD_NAME = re.compile(
    r"(DRAFTHAND|ACTIONS|INPUT)_|GIT_(CONFIG_(COUNT|KEY|VALUE|PARAMETERS)|ASKPASS)"
    r"|(.*_)?(GH|GITHUB)_(.*_)?(TOKEN|PAT|SECRET|KEY)$"
)
_GITHUB_TOKEN = re.compile(r"\b(gh[pousr]|github_pat)_[\w.-]{30,}")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LONGEST_OUTPUT = 200_000  # bytes; an agent's model has to read it
_SECONDS_TO_DIE = 5


@dataclass(frozen=True)
class Build:
    status: int | None
    """None if it was stopped at the deadline."""
    output: str

    @property
    def ending(self) -> str:
        """The last lines, fit to be shown."""
        lines = _COLOUR.sub("", self.output).rstrip().splitlines()[-40:]
        return printable("\n".join(line[:500] for line in lines))


def minutes_allowed() -> float:
    """The deadline for each of the agent's turns, and for each build."""
    given = os.environ.get("DRAFTHAND_CODING_MINUTES") or "30"
    if not re.fullmatch(r"\d+(\.\d+)?", given) or not float(given):
        raise Refusal("DRAFTHAND_CODING_MINUTES must be a number above 0, such as 30.")
    return float(given)


async def run_build(command: Sequence[str], root: Path) -> Build:
    status = None
    with TemporaryFile() as log:
        async with running(command, root, log) as process:
            with suppress(TimeoutError):
                status = await asyncio.wait_for(process.wait(), minutes_allowed() * 60)
        return Build(status, read_log(log))


@asynccontextmanager
async def running(
    command: Sequence[str], root: Path, log: IO[bytes], *, talks: bool = False
) -> AsyncIterator[asyncio.subprocess.Process]:
    """Afterwards the program is ended, with every process that it started in its group."""
    try:
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=root,
            env={name: os.environ[name] for name in os.environ.keys() - withheld()},
            stdin=asyncio.subprocess.PIPE if talks else asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE if talks else log,
            stderr=log,
            start_new_session=True,
        )
    except OSError as error:
        raise Refusal(
            f"`{command[0]}` could not be started: {error.strerror}. Install it, or correct "
            "`coding` in `.github/drafthand.yml`."
        ) from error
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, PermissionError):  # macOS's word for "already dead"
            os.killpg(process.pid, signal.SIGKILL)
        with suppress(TimeoutError):  # a process that left the group may hold the pipes open
            await asyncio.wait_for(process.communicate(), _SECONDS_TO_DIE)


def read_log(log: IO[bytes]) -> str:
    """All of it if it can be read in one go, or else its start and its end."""
    size = log.seek(0, os.SEEK_END)
    log.seek(0)
    if size <= _LONGEST_OUTPUT:
        return log.read().decode(errors="replace")
    start = log.read(_LONGEST_OUTPUT // 2)
    log.seek(-len(start), os.SEEK_END)
    gap = f"\n[{size - _LONGEST_OUTPUT:,} bytes left out]\n".encode()
    return (start + gap + log.read(len(start))).decode(errors="replace")


def withheld() -> set[str]:
    """The variables that are, or lead to, GitHub's credentials."""
    return {
        name
        for name, value in os.environ.items()
        if _WITHHELD_NAME.match(name) or _GITHUB_TOKEN.search(value)
    }
