"""What the measurements share: a sandbox whose model always answers, and ways to take a time."""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.sandbox.model_script import ModelRequest
from bot.sandbox.people.pull_request import PullRequest
from bot.sandbox.world import Sandbox

DRAFTHAND = Path(sys.executable).with_name("drafthand")
GENERATE = "/drafthand generate requirements"
GITHUB_LATENCY = 0.1
REQUIREMENTS = "specifications/requirements.yaml"

_revisions = itertools.count()


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    other: str = ""
    goal: str = ""
    met: bool | None = None


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="drafthand-benchmark-") as folder:
        yield Path(folder)


@contextmanager
def stage() -> Iterator[Sandbox]:
    with scratch() as folder, Sandbox(folder) as sandbox:
        sandbox.model.fallback = scripted_answer
        sandbox.patience = 600
        yield sandbox


def scripted_answer(request: ModelRequest) -> dict[str, Any]:
    """A judge that passes everything, and a drafter that rewords three requirements."""
    fields = (request.schema or {})["properties"]
    if "verdicts" in fields:
        criteria = fields["verdicts"]["items"]["properties"]["criterion"]["enum"]
        return {"verdicts": [{"criterion": each, "rationale": "Scripted."} for each in criteria]}
    statement = f"Toolshed answers within {next(_revisions)} minutes of being asked."
    reworded = {"statement": statement, "priority": "must", "goals": ["goal-00000"]}
    return {"requirements": [{"id": f"req-{n:05}", **reworded} for n in (0, 2, 4)]}


def clean_environment(home: Path, **variables: str) -> dict[str, str]:
    """None of the caller's keys, addresses or Python settings."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), **variables}


def run_process(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]
) -> tuple[float, float]:
    """A whole process's seconds and peak megabytes. It must succeed."""
    # A child starts with its parent's peak, so a small launcher stands between them.
    launcher = [sys.executable, "-IS", Path(__file__).with_name("launcher.py")]
    done = subprocess.run(
        [*launcher, *command], cwd=folder, env=environment, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    seconds, megabytes = done.stdout.split()
    return float(seconds), float(megabytes)


def median_of(count: int, measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(count))


def wait_until(condition: Callable[[], object], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(0.01)


def answer_time(
    sandbox: Sandbox, pr: PullRequest, command: str, then: Callable[[], None] = lambda: None
) -> float:
    """Seconds from a comment until GitHub has taken its final answer."""
    first, started = len(sandbox.calls), time.monotonic()
    comment = pr.comment(command)
    then()
    mark = f"drafthand reply comment {comment.id} "
    answers = [call for call in sandbox.calls[first:] if mark in str(call.body)]
    if "fault of its own" in str(answers[-1].body):
        raise RuntimeError(f"{command} failed: {[each.log for each in sandbox.services]}")
    return answers[-1].time + sandbox.latency - started


def reworded(files: Mapping[str, bytes], numbers: Sequence[int], words: str) -> dict[str, bytes]:
    """A generated specification's requirements file, with words added to some titles."""
    text = files[REQUIREMENTS].decode()
    for number in numbers:
        text = text.replace(f" rule {number}\n", f" rule {number}. {words}\n")
    return {REQUIREMENTS: text.encode()}
