"""The App against pr-agent and Probot: starting, ignoring, answering, and a burst."""

import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from benchmarks import contenders, deliveries, peer_endpoints
from benchmarks.contenders import Contender, Server, running
from benchmarks.rig import GITHUB_LATENCY, Row, scripted_answer, stage, wait_until
from bot.sandbox.people.pull_request import PullRequest
from bot.sandbox.world import Sandbox
from tests.samples import generated

IGNORED = 1000
BURST = 20


@dataclass
class Figures:
    starts: list[float] = field(default_factory=list)
    idle: float = 0
    busy: float = 0
    ignored: float = 0
    answers: list[float] = field(default_factory=list)
    reactions: list[float] = field(default_factory=list)
    calls: int = 0
    acknowledged: float = 0


def measure(seed: int) -> Iterator[Row]:
    ours, agent, probot = (
        _figures(contender, seed)
        for contender in (contenders.drafthand, contenders.pr_agent, contenders.probot)
    )

    def row(work: str, read: Callable[[Figures], float], unit: str, goal: str, most: float) -> Row:
        shown = [unit.format(read(each)) for each in (ours, agent, probot)]
        return Row(
            work, shown[0], "pr-agent: {1}; Probot: {2}".format(*shown), goal, read(ours) <= most
        )

    def warm(times: list[float]) -> float:
        return statistics.median(times[1:])

    half = "half of pr-agent's"
    yield row(
        "CPU per ignored delivery",
        lambda f: f.ignored * 1000,
        "{:.2f} ms",
        "half of Probot's",
        probot.ignored * 500,
    )
    yield row(
        f"{BURST} commands at once: slowest acknowledgement",
        lambda f: f.acknowledged,
        "{:.2f} s",
        "0.25 s",
        0.25,
    )
    yield row(
        "One command, outside the model",
        lambda f: warm(f.answers),
        "{:.2f} s",
        half,
        warm(agent.answers) / 2,
    )
    yield row(
        "The same, first after a start",
        lambda f: f.answers[0],
        "{:.2f} s",
        half,
        agent.answers[0] / 2,
    )
    yield row("Its API calls", lambda f: f.calls, "{:.0f}", "12", 12)
    yield row("Its reaction", lambda f: warm(f.reactions), "{:.2f} s", "0.4 s", 0.4)
    yield row(
        "Start to first answer", lambda f: warm(f.starts), "{:.2f} s", half, warm(agent.starts) / 2
    )
    yield row("Memory, idle", lambda f: f.idle, "{:.0f} MB", half, agent.idle / 2)
    yield row("Memory, after commands", lambda f: f.busy, "{:.0f} MB", half, agent.busy / 2)


def _figures(make: Callable[[Sandbox], Contender], seed: int) -> Figures:
    figures = Figures()
    with stage() as sandbox:
        sandbox.application.router.routes[:0] = peer_endpoints.api.routes
        sandbox.model.fallback = lambda request: (
            scripted_answer(request) if request.schema else peer_endpoints.REVIEW
        )
        repo = sandbox.create_repository("acme/toolshed", generated(40, seed))
        pulls = [repo.open_pull_request({"notes.py": f"print({n})\n"}) for n in range(BURST)]
        for _ in range(4):
            with running(make(sandbox), sandbox.root / "home") as server:
                figures.starts.append(server.start_seconds)
        with running(make(sandbox), sandbox.root / "home") as server:
            time.sleep(2)
            figures.idle = server.megabytes
            figures.ignored = _ignore(sandbox, server, pulls[0])
            sandbox.latency = GITHUB_LATENCY
            for pr in pulls[:6]:
                _one_command(sandbox, server, pr, figures)
            burst = [comment_on(sandbox, server.url, pr, server.command) for pr in pulls]
            figures.acknowledged = max(deliveries.send(server.url, burst, at_once=True)[1])
            _wait_for_quiet(sandbox)
            figures.busy = server.megabytes
    return figures


def comment_on(sandbox: Sandbox, url: str, pr: PullRequest, text: str) -> bytes:
    """Comment, and return the delivery, which the caller sends when it is ready."""
    webhooks = sandbox.github.webhooks
    route, webhooks.route = webhooks.route, None
    pr.comment(text, wait=False)
    webhooks.route = route
    return deliveries.signed(url, sandbox.github.app.webhook_secret, sandbox.deliveries[-1].payload)


def _ignore(sandbox: Sandbox, server: Server, pr: PullRequest) -> float:
    chatter = [comment_on(sandbox, server.url, pr, "Looks good to me.")] * IGNORED
    deliveries.send(server.url, chatter, at_once=False)  # lets a compiler warm up
    before = server.cpu_seconds
    deliveries.send(server.url, chatter, at_once=False)
    return (server.cpu_seconds - before) / IGNORED


def _one_command(sandbox: Sandbox, server: Server, pr: PullRequest, figures: Figures) -> None:
    first = len(sandbox.calls)
    request = comment_on(sandbox, server.url, pr, server.command)
    started, _ = deliveries.send(server.url, [request], at_once=True)
    wait_until(lambda: pr.bot_comments)
    _wait_for_quiet(sandbox)
    if not any(sign in pr.bot_comments[-1].body for sign in ("Pushed", "Reviewer Guide", "Hello")):
        raise RuntimeError(f"{server.command} failed: {pr.bot_comments[-1].body}")
    calls = [call for call in sandbox.calls[first:] if call.kind == "api"]
    reaction = next(call for call in calls if call.path.endswith("/reactions"))
    figures.answers.append(calls[-1].time + sandbox.latency - started)
    figures.reactions.append(reaction.time + sandbox.latency - started)
    figures.calls = len(calls)


def _wait_for_quiet(sandbox: Sandbox) -> None:
    wait_until(lambda: time.monotonic() - sandbox.calls[-1].time > 4, seconds=600)
