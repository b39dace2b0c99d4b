"""Short versions of the fault run in benchmarks/."""

import pytest

from benchmarks.audit import Command, Harm, audit
from benchmarks.faults import fault_run
from tests.postgres import postgres  # noqa: F401


@pytest.mark.tier2
def test_a_fault_run_on_sqlite_does_no_harm(tmp_path):
    result = fault_run(tmp_path, commands=2, kills=1)

    assert result.harm == Harm()
    assert result.faults.total() > 3
    assert result.failed_deliveries


@pytest.mark.tier2
def test_a_fault_run_on_two_nodes_does_no_harm(tmp_path, database_url):
    result = fault_run(tmp_path, commands=18, kills=2, database_url=database_url)

    assert result.harm == Harm()
    assert result.faults.total() > 30  # whether the dead node held a job is chance; see test_nodes


def test_the_audit_finds_what_is_lost_repeated_or_leaked(sandbox, repo, pr):
    unanswered, answered = pr.comment("Not a command"), pr.comment("/drafthand help")
    pr.bot_comments[0].body += sandbox.model.api_key
    harm = Harm()

    audit(sandbox, [Command(repo, unanswered.id), Command(repo, answered.id, answers=0)], harm)

    assert (len(harm.lost_commands), harm.duplicate_comments, harm.secrets) == (1, 1, 1)
