"""What `generate`, `fix` and `judge` end with: the coherence report and the judge's verdicts."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.commands.run import Run
from bot.engine.context import Assignment
from bot.engine.judge import Judgment, judge
from bot.engine.playbook import Playbook
from bot.engine.verdicts import Verdict
from families.changes import Change
from families.coherence import Report, check
from families.questions import Question, Questions


@dataclass(frozen=True)
class Review(Outcome):
    command: str
    """Its id, by which `undo` takes all these runs back."""
    runs: Sequence[Run]
    report: Report
    judgments: Sequence[Judgment]
    questions: Sequence[Question]
    """The open questions that these runs raised."""

    @property
    def ok(self) -> bool:
        if self.runs:
            return all(run.ok for run in self.runs)
        return not any(judgment.skipped for judgment in self.judgments)

    @property
    def landed(self) -> list[Run]:
        return [run for run in self.runs if run.state == "landed"]

    @property
    def impacted(self) -> list[Change]:
        """Items downstream of a change that no run touched. Stranded ones are named apart."""
        differences = [run.difference for run in self.landed if run.difference]
        covered = {
            id
            for each in differences
            for change in (*each.added, *each.changed, *each.removed, *each.stranded)
            for id in (change.id, change.parent)
        }
        reached = {change.id: change for each in differences for change in each.impacted}
        return [change for id, change in reached.items() if id not in covered]

    @property
    def doubts(self) -> list[tuple[Playbook, Verdict]]:
        """Every verdict other than `pass`, worst first."""
        doubts = [
            (judgment.playbook, verdict)
            for judgment in self.judgments
            for verdict in judgment.verdicts
            if verdict.verdict != "pass"
        ]
        return sorted(doubts, key=lambda doubt: -doubt[1].severity)


async def review(
    host: Host, runs: Sequence[Run], playbooks: Sequence[Playbook], assignment: Assignment
) -> Review:
    """Judge `playbooks` side by side, on the specification as it is now."""
    spec = host.workspace.spec
    judged = [playbook for playbook in playbooks if playbook.criteria]
    if judged:
        host.progress(f"Judging {', '.join(playbook.name for playbook in judged)}")
    judgments, report = await asyncio.gather(
        asyncio.gather(*(judge(playbook, spec, assignment, host.model) for playbook in judged)),
        asyncio.to_thread(check, spec, today=host.today),
    )
    added = {item.id for run in runs if run.difference for item in run.difference.added}
    questions = (spec.get(Questions) or Questions()).questions
    raised = [question for question in questions if question.id in added and question.is_open]
    return Review(host.command_id, runs, report, judgments, raised)
