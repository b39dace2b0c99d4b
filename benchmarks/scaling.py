"""Every command through the App, the terminal and the Action, at three sizes, with no latency."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from benchmarks.rig import (
    DRAFTHAND,
    Row,
    answer_time,
    clean_environment,
    reworded,
    run_process,
    stage,
)
from bot.sandbox.people.pull_request import PullRequest
from bot.sandbox.people.repository import Repository
from bot.sandbox.world import Sandbox
from tests.samples import generated

SIZES = {200: 10, 2_000: 100, 20_000: 1_000}  # items, and the runs behind them
COMMANDS = [
    "check",
    "status",
    "diff",
    "refresh",
    "judge requirements",
    "generate requirements",
    "runs",
    "undo",
    "sync",
    "export markdown release-00000",
    "import specs",
]
MOST_FOR_A_MODEL = 2_000  # 20,000 items pass the limit on context, and are refused
WRITING = ("refresh", "generate", "import")

Timer = Callable[[str], float]


def measure(seed: int) -> Iterator[Row]:
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for items, runs in SIZES.items():
        for name, host in {"App": _app, "terminal": _terminal, "Action": _action}.items():
            with stage() as sandbox:
                repo, pr = _prepare(sandbox, items, runs, seed)
                timer = host(sandbox, repo, pr)
                for command in COMMANDS:
                    if items > MOST_FOR_A_MODEL and command.startswith(("judge", "generate")):
                        continue
                    head = pr.head
                    times[command.split()[0], name].append(timer(command))
                    commits = command.startswith((*WRITING, "undo", "sync"))
                    if name != "terminal" and commits and pr.head == head:
                        raise RuntimeError(f"{command} did nothing: {pr.bot_comments[-1].body}")
                if name != "terminal":
                    pr.merge()
                    times["revert", name].append(timer("revert"))
                    if len(repo.pull_requests) != 2:
                        raise RuntimeError(f"no revert was opened: {pr.bot_comments[-1].body}")
    for command in dict.fromkeys(command for command, _ in times):
        hosts = {host: each for (name, host), each in times.items() if name == command}
        growth = max(b / a for each in hosts.values() for a, b in pairwise(each))
        shown = (f"{host} {' / '.join(f'{t:.2f}' for t in each)}" for host, each in hosts.items())
        work = f"`{command}`, seconds at 200 / 2,000 / 20,000 items"
        yield Row(work, "; ".join(shown), f"worst growth {growth:.1f}×", "12×", growth <= 12)


def _prepare(sandbox: Sandbox, items: int, runs: int, seed: int) -> tuple[Repository, PullRequest]:
    """A pull request with runs behind it and a document to import, whose base has moved on."""
    files = generated(items, seed)
    repo = sandbox.create_repository("acme/toolshed", files | {"specs/1/spec.md": _document(items)})
    pr = repo.open_pull_request(reworded(files, [10], "Ours."))
    git, tip = repo.record.git, pr.head
    for n in range(runs):
        trailers = f"Drafthand-Run: brief-{n}\nDrafthand-Playbook: brief\nDrafthand-Command: {n}"
        edit = {"specifications/questions.yaml": f"questions: [{{id: q, question: Why {n}?}}]\n"}
        tip = git.commit(pr.branch, tip, edit, f"Revise the brief\n\n{trailers}\n", "lead")
    pr.force_push(tip)
    repo.push(reworded(files, [20], "Theirs."))
    return repo, pr


def _document(items: int) -> str:
    lines = (f"- **FR-{n:03}**: Toolshed MUST keep record {n}." for n in range(items // 10))
    head = "# Feature Specification: Records\n\n## Requirements\n\n### Functional Requirements\n\n"
    return head + "\n".join(lines) + "\n"


def _app(sandbox: Sandbox, repo: Repository, pr: PullRequest) -> Timer:
    sandbox.start_service()
    other = sandbox.create_repository("acme/warm-up", generated(40)).open_pull_request({"a": ""})
    other.comment("/drafthand generate requirements")
    pr.comment("/drafthand runs")
    return lambda command: answer_time(sandbox, pr, f"/drafthand {command}")


def _terminal(sandbox: Sandbox, repo: Repository, pr: PullRequest) -> Timer:
    checkout, environment = sandbox.root / "checkout", _environment(sandbox)
    clone = ["git", "clone", "-q", "-b", pr.branch, "-c", "user.name=lead", "-c", "user.email=l@x"]
    subprocess.run([*clone, repo.path, checkout], env=environment, check=True)
    subprocess.run(["git", "remote", "set-head", "origin", "main"], cwd=checkout, check=True)

    def timer(command: str) -> float:
        words = [*command.split(), *["--commit"] * command.startswith(WRITING)]
        return run_process([DRAFTHAND, *words], checkout, environment)[0]

    return timer


def _action(sandbox: Sandbox, repo: Repository, pr: PullRequest) -> Timer:
    """Until the answer is posted, without the runner's start or the installation."""
    event = sandbox.root / "event.json"
    environment = _environment(sandbox) | {
        "GITHUB_EVENT_NAME": "issue_comment",
        "GITHUB_EVENT_PATH": str(event),
        "GITHUB_API_URL": sandbox.github.api_url,
        "GITHUB_TOKEN": repo.actions_token(),
        "GITHUB_STEP_SUMMARY": str(sandbox.root / "summary.md"),
    }

    def act() -> None:
        event.write_text(json.dumps(sandbox.deliveries[-1].payload))
        run_process([DRAFTHAND, "action"], sandbox.root, environment)

    return lambda command: answer_time(sandbox, pr, f"/drafthand {command}", then=act)


def _environment(sandbox: Sandbox) -> dict[str, str]:
    model = {"ANTHROPIC_API_KEY": sandbox.model.api_key, "ANTHROPIC_BASE_URL": sandbox.url}
    return clean_environment(sandbox.root, **model)
