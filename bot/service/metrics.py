"""What Prometheus may read. No label names a repository or a person."""

import logging
from dataclasses import asdict, dataclass

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from bot.commands.catalogue import COMMANDS
from bot.commands.outcome import Outcome
from bot.commands.review import Review
from bot.conversation.jobs import CommandJob, Job
from bot.engine.model import Answer, Model, Request

log = logging.getLogger(__name__)
disable_created_metrics()  # type: ignore[no-untyped-call]

_SECONDS = (0.1, 0.25, 0.5, 1, 2.5, 5, 15, 30, 60, 120, 300, 900, 3600)

DELIVERIES = Counter("drafthand_deliveries", "Webhook deliveries, by our answer", ["status"])
REDELIVERIES = Counter("drafthand_redeliveries", "Missed deliveries that were asked for again")
DEPTH = Gauge("drafthand_queue_depth", "Jobs waiting or running, on all nodes")
LATENCY = Histogram(
    "drafthand_job_seconds", "From a job's arrival to its end", ["job"], buckets=_SECONDS
)
TRIES = Counter("drafthand_job_tries", "Tries at jobs, by how they ended", ["job", "result"])
RUNS = Counter("drafthand_runs", "Runs of playbooks", ["state"])
ATTEMPTS = Counter("drafthand_draft_attempts", "Drafts that were validated", ["result"])
VERDICTS = Counter("drafthand_verdicts", "The judge's verdicts", ["verdict"])
TOKENS = Counter("drafthand_model_tokens", "Tokens that were paid for", ["role", "kind"])
DOLLARS = Counter("drafthand_model_dollars", "Spending on models whose price is known")
MODEL_LATENCY = Histogram("drafthand_model_seconds", "Model calls", ["role"], buckets=_SECONDS)


def label(job: Job) -> str:
    if isinstance(job, CommandJob):
        return job.name if job.name in COMMANDS else "help"  # anyone can type any name
    return job.kind


def observe(outcome: Outcome) -> None:
    if not isinstance(outcome, Review):
        return
    for run in outcome.runs:
        log.info("Run %s", run.state, extra={"run": run.id})
        RUNS.labels(run.state).inc()
        for attempt in run.trace.attempts:
            ATTEMPTS.labels("rejected" if attempt.findings else "accepted").inc()
    for judgment in outcome.judgments:
        for verdict in judgment.verdicts:
            VERDICTS.labels(verdict.verdict).inc()


@dataclass(frozen=True)
class Metered:
    model: Model

    async def ask(self, request: Request) -> Answer:
        answer = await self.model.ask(request)
        MODEL_LATENCY.labels(request.role).observe(answer.seconds)
        DOLLARS.inc(answer.cost or 0)
        for name, count in asdict(answer.usage).items():
            if name.endswith("_tokens"):
                TOKENS.labels(request.role, name.removesuffix("_tokens")).inc(count)
        return answer
