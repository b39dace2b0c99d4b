"""Commands under fire: `kill -9`, lost and repeated deliveries, and one call in five failing."""

import argparse
import itertools
import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks.audit import Command, Harm, audit, leaks, stored
from bot.sandbox import model_script
from bot.sandbox.model_script import ModelRequest, Scripted
from bot.sandbox.people.pull_request import PullRequest
from bot.sandbox.people.repository import Repository
from bot.sandbox.service import Service
from bot.sandbox.world import Sandbox

FAULT_RATE = 0.2
DROP_RATE = 0.1
_COMMANDS_PER_ACCOUNT = 20
_CALLS_PER_COMMAND = 35  # roughly; it spreads the kills over the whole run
_PATIENCE_SECONDS = 900
_BRIEF = Path(model_script.__file__).with_name("story") / "brief.yaml"
_MIX = ("generate", "judge", "generate", "issue", "check", "generate")
_MODEL_FAULTS: dict[str, Scripted] = {
    "stream_cut": model_script.STREAM_CUT,
    "stream_error": model_script.STREAM_ERROR,
    "overloaded": model_script.OVERLOADED,
    "model_limit": model_script.RATE_LIMITED,
}


@dataclass
class Result:
    commands: int
    harm: Harm = field(default_factory=Harm)
    kills: int = 0
    takeovers: int = 0
    """Times that a node found the jobs of a dead one."""
    calls: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    failed_deliveries: int = 0
    repeated_deliveries: int = 0
    seconds: int = 0


class Ordeal:
    def __init__(self, sandbox: Sandbox, commands: int, seed: int) -> None:
        self.sandbox = sandbox
        self.result = Result(commands)
        self.commands: list[Command] = []
        self._seed = seed
        self._dice = random.Random(seed)
        self._model_dice = random.Random(seed)
        self._drafts = itertools.count(1)
        files = {"specifications/brief.yaml": _BRIEF.read_text()}
        accounts = range(max(2, commands // _COMMANDS_PER_ACCOUNT))
        self._repos = [sandbox.create_repository(f"team-{n}/product", files) for n in accounts]
        self._pulls: list[tuple[Repository, PullRequest]] = []
        sandbox.model.fallback = self._answer
        sandbox.model.latency = 0.2

    def play(self, rounds: int, database_url: str | None) -> None:
        """Each round gives some commands, then kills a node at a random request."""
        sandbox, result = self.sandbox, self.result
        nodes = [
            sandbox.start_service(DRAFTHAND_DATABASE_URL=database_url)
            for _ in range(2 if database_url else 1)
        ]
        sandbox.faults.at_random(self._seed, FAULT_RATE, drop_rate=DROP_RATE)
        for number in range(1, rounds + 1):
            share = result.commands * number // rounds - len(self.commands)
            self._give(share - 1)
            victim = self._dice.choice(nodes)
            self._kill(victim, within_calls=2 * share * _CALLS_PER_COMMAND)
            result.harm.secrets += leaks(sandbox, stored(victim, database_url))
            self._give(1)
            sandbox.wait_for_deliveries()
            if len(nodes) > 1 and number == rounds // 2:
                nodes.remove(victim)
                continue
            if number == rounds:  # or the run would end by waiting for a scheduled sweep
                sandbox.faults.at_random(self._seed + 1, FAULT_RATE)
            victim.start()
        _wait(lambda: not self._undelivered())
        sandbox.settle()
        result.harm.secrets += leaks(sandbox, stored(nodes[0], database_url))

    def _give(self, count: int) -> None:
        for _ in range(count):
            kind = _MIX[len(self.commands) % len(_MIX)]
            self.commands.append(self._command(kind))
            if self._dice.random() < 0.5:
                old = self._dice.choice(self.sandbox.deliveries)
                self.sandbox.redeliver(old, new_guid=self._dice.random() < 0.5, wait=False)
                self.result.repeated_deliveries += 1

    def _command(self, kind: str) -> Command:
        repo = self._dice.choice(self._repos)
        if kind == "issue":
            issue = repo.open_issue(f"Idea {len(self.commands)}", "Let people share more.")
            comment = issue.comment("/drafthand generate requirements", wait=False)
            return Command(repo, comment.id, answers=2, commits=2, reviews=1)
        if not self._pulls or self._dice.random() < 0.5:
            self._pulls.append((repo, repo.open_pull_request({"notes.txt": "To do"}, wait=False)))
        repo, pull = self._dice.choice(self._pulls[-5:])
        words = {"generate": "generate requirements", "judge": "judge brief"}.get(kind, kind)
        comment = pull.comment(f"/drafthand {words}", wait=False)
        return Command(
            repo, comment.id, commits=int(kind == "generate"), reviews=int(kind != "check")
        )

    def _kill(self, victim: Service, within_calls: int) -> None:
        calls = self.sandbox.calls
        moment = len(calls) + self._dice.randrange(within_calls)
        self.sandbox.wait_for_deliveries()
        _wait(lambda: len(calls) >= moment or victim.jobs() in (0, 1))
        victim.kill()
        self.result.kills += 1

    def _undelivered(self) -> set[str]:
        deliveries = list(self.sandbox.deliveries)
        arrived = {each.guid for each in deliveries if each.status in (202, 204)}
        return {each.guid for each in deliveries} - arrived

    def _answer(self, request: ModelRequest) -> Scripted:
        """No two drafts are alike, so a command that ran twice would commit twice."""
        if self._model_dice.random() < FAULT_RATE:
            fault = self._model_dice.choice(list(_MODEL_FAULTS))
            self.result.faults[fault] += 1
            return _MODEL_FAULTS[fault]
        properties = (request.schema or {})["properties"]
        if "verdicts" in properties:
            criteria = properties["verdicts"]["items"]["properties"]["criterion"]["enum"]
            opinion = {"rationale": "Scripted.", "verdict": "concern", "items": []}
            return {"verdicts": [{"criterion": name, **opinion} for name in criteria]}
        number = next(self._drafts)
        statement = f"A member can use feature {number}."
        return {
            "requirements": [{"id": f"req-{number}", "statement": statement, "priority": "must"}]
        }


def fault_run(
    root: Path, commands: int = 200, kills: int = 10, seed: int = 1, database_url: str | None = None
) -> Result:
    """On SQLite or, given an empty database, on two nodes of which one dies for good half-way."""
    started = time.monotonic()
    with Sandbox(root) as sandbox:
        sandbox.patience = _PATIENCE_SECONDS
        ordeal = Ordeal(sandbox, commands, seed)
        ordeal.play(kills, database_url)
        result = ordeal.result
        audit(sandbox, ordeal.commands, result.harm)
        result.takeovers = sum(service.log.count("Took over") for service in sandbox.services)
        result.calls = len(sandbox.calls) + len(sandbox.model.requests)
        result.faults.update(call.fault for call in sandbox.calls if call.fault)
        result.failed_deliveries = sum(not each.status for each in sandbox.deliveries)
    result.seconds = round(time.monotonic() - started)
    return result


def _wait(until: Callable[[], bool]) -> None:
    """What has not happened in time is for the audit to find."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not until() and time.monotonic() < deadline:
        time.sleep(0.03)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=200)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--database-url", help="an empty Postgres database, to run two nodes on")
    with tempfile.TemporaryDirectory() as root:
        result = fault_run(Path(root), **vars(parser.parse_args()))
    print(json.dumps({**vars(result), "harm": asdict(result.harm)}, indent=2))
    return int(result.harm != Harm())


if __name__ == "__main__":
    sys.exit(main())
