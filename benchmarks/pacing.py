"""Two waits that people feel: `generate all`, and the summary after a push."""

import time
from collections.abc import Iterator
from typing import Any

import yaml

from benchmarks.rig import GITHUB_LATENCY, Row, answer_time, reworded, scripted_answer, stage
from bot.sandbox.demo.script import STORY
from bot.sandbox.model_script import ModelRequest
from bot.sandbox.world import Sandbox
from tests.samples import generated

MODEL_SECONDS = 5
CALLS_IN_A_ROW = 5  # brief, market, requirements, three side by side, the judges


def measure(seed: int) -> Iterator[Row]:
    yield _generate_all()
    yield from _summaries(seed)


def _generate_all() -> Row:
    with stage() as sandbox:
        sandbox.start_service()
        sandbox.model.fallback, sandbox.model.latency = _story, MODEL_SECONDS
        sandbox.latency = GITHUB_LATENCY
        first, seconds = (_draft_everything(sandbox, name) for name in ("first", "second"))
    path = CALLS_IN_A_ROW * MODEL_SECONDS
    return Row(
        "`generate all`, model at 5 s a call",
        f"{seconds:.1f} s: {seconds / path:.2f}×; first after a start, {first / path:.2f}×",
        f"its critical path: {path} s",
        "1.15×",
        max(first, seconds) <= 1.15 * path,
    )


def _draft_everything(sandbox: Sandbox, name: str) -> float:
    intent = {"specifications/intent.md": (STORY / "intent.md").read_bytes()}
    pr = sandbox.create_repository(f"acme/{name}").open_pull_request(intent)
    seconds = answer_time(sandbox, pr, "/drafthand generate all")
    if len(pr.commits) != 7:
        raise RuntimeError(f"not every playbook landed: {pr.bot_comments[-1].body}")
    return seconds


def _story(request: ModelRequest) -> dict[str, Any]:
    """The demo's drafts, each right first time."""
    draft = STORY / f"{request.title}.yaml"
    return (
        scripted_answer(request)
        if request.title == "verdicts"
        else yaml.safe_load(draft.read_bytes())
    )


def _summaries(seed: int) -> Iterator[Row]:
    few, many = _summary(seed, others=5), _summary(seed, others=50)
    work = "Summary of a 3-item change to 2,000 items, 50 other pull requests open"
    yield Row(work, f"{many[0]:.2f} s", goal="2 s", met=many[0] <= 2)
    yield Row(
        "The same, until its overlap is shown",
        f"{many[1]:.2f} s: {many[1] / few[1]:.1f}×",
        f"5 other pull requests: {few[1]:.2f} s",
        "12×",
        many[1] <= 12 * few[1],
    )


def _summary(seed: int, others: int) -> tuple[float, float]:
    """The service has never seen this repository, so it must clone it first."""
    with stage() as sandbox:
        files = generated(2000, seed)
        repo = sandbox.create_repository("acme/toolshed", files)
        for n in range(others):
            repo.open_pull_request(reworded(files, [n + 2], f"Take {n}."))
        sandbox.start_service()
        sandbox.create_repository("acme/other", generated(40)).open_pull_request(generated(41))
        sandbox.latency, first, started = GITHUB_LATENCY, len(sandbox.calls), time.monotonic()
        pr = repo.open_pull_request(reworded(files, [0, 1, 2], "Ours."))
        if "change the same items" not in pr.bot_comments[0].body:
            raise RuntimeError("the overlap was not found")
        ours = f"/issues/{pr.number}/comments", f"/comments/{pr.bot_comments[0].id}"
        writes = [c for c in sandbox.calls[first:] if c.body and c.path.endswith(ours)]
        return writes[0].time + GITHUB_LATENCY - started, writes[-1].time + GITHUB_LATENCY - started
