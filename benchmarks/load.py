"""200 commands at once, on different pull requests in 20 installations."""

import time
from collections.abc import Iterator
from contextlib import suppress

import psutil

from benchmarks import deliveries
from benchmarks.rig import GENERATE, GITHUB_LATENCY, Row, stage
from benchmarks.serving import comment_on
from tests.samples import generated

INSTALLATIONS, PULLS, MODEL_SECONDS = 20, 10, 5


def measure(seed: int) -> Iterator[Row]:
    with stage() as sandbox:
        repos = [
            sandbox.create_repository(f"team-{n}/toolshed", generated(40, seed + n))
            for n in range(INSTALLATIONS)
        ]
        pulls = [repo.open_pull_request({"notes.txt": ""}) for _ in range(PULLS) for repo in repos]
        service = sandbox.start_service()
        sandbox.latency, sandbox.model.latency = GITHUB_LATENCY, MODEL_SECONDS
        url, process = f"{service.url}/webhook", psutil.Process(service.process.pid)
        burst = [comment_on(sandbox, url, pr, GENERATE) for pr in pulls]
        started, waits = deliveries.send(url, burst, at_once=True)
        peak = 0.0
        while sandbox.busy() and time.monotonic() - started < sandbox.patience:
            peak = max(peak, _megabytes(process))
            time.sleep(0.25)
        seconds = time.monotonic() - started
        finished = sum(len(pr.commits) == 2 and len(pr.reviews) == 1 for pr in pulls)
    yield Row(
        f"{len(pulls)} commands at once in {INSTALLATIONS} installations, model at 5 s a call",
        f"acknowledged within {max(waits):.1f} s; {finished} finished, in {seconds:.0f} s; "
        f"{peak:.0f} MB at most, git included",
        goal="3 s; all; under 400 MB",
        met=max(waits) <= 3 and finished == len(pulls) and peak < 400,
    )


def _megabytes(process: psutil.Process) -> float:
    """Git's processes share their libraries, so each counts for its share of them."""
    size = process.memory_info().rss
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            if child.name().startswith("git"):  # until then it is only a view of its parent
                size += child.memory_full_info().pss
    return size / 2**20
