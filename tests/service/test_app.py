"""What an operator sees of the running service, and can ask of it."""

import json
import logging
import threading

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.sandbox.world import Sandbox
from bot.service.logs import JsonLines
from tests.script import files, meanwhile, requirements, verdicts
from tests.service.waiting import until


def measured(service):
    text = httpx.get(f"{service.url}/metrics", trust_env=False).text
    return {
        (sample.name.removeprefix("drafthand_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def test_a_run_can_be_followed_in_the_log_and_the_metrics(sandbox, service, pr, model):
    model.answers(requirements(goals=["goal-nope"]), requirements(), verdicts(testable=["gap"]))
    sent, before = len(sandbox.deliveries), measured(service)

    command = pr.comment("/drafthand generate requirements")

    [line] = [line for line in service.log.splitlines() if f"requirements-{command.id}" in line]
    entry = json.loads(line)
    assert (entry["delivery"], entry["message"]) == (sandbox.deliveries[sent].guid, "Run landed")
    rise = {name: value - before.get(name, 0) for name, value in measured(service).items()}
    assert rise["draft_attempts_total", "rejected"] == rise["verdicts_total", "gap"] == 1
    assert rise["job_seconds_count", "generate"] == 1
    assert rise["model_tokens_total", "output", "judge"] > 0
    assert rise["queue_depth",] == 0


def test_a_secret_in_a_librarys_error_is_kept_out_of_the_log():
    error = OSError(f"Bearer ghs_{'a.b-' * 20} and hunter2")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (OSError, error, None)})

    entry = json.loads(JsonLines(["hunter2"]).format(record))

    assert entry["message"] == "Failed\nOSError: Bearer *** and ***"


@pytest.mark.tier2
def test_only_allowed_accounts_are_served_and_sigterm_lets_their_commands_finish(tmp_path):
    with Sandbox(tmp_path) as sandbox:
        ours = sandbox.create_repository("Acme/toolshed", files("brief")).open_pull_request()
        theirs = sandbox.create_repository("other/toolshed").open_pull_request()
        service = sandbox.start_service(DRAFTHAND_ALLOWED_ACCOUNTS="acme, friends")
        stopping = threading.Thread(target=service.stop)

        def stop():
            stopping.start()
            until(lambda: "Waiting for application shutdown" in service.log)

        sandbox.model.answers(meanwhile(stop, requirements()), verdicts())
        ignored = theirs.comment("/drafthand help")
        ours.comment("/drafthand generate requirements", wait=False)
        until(lambda: service.process is None)

        assert "Read the review" in ours.bot_comments[0].body
        assert (ignored.reactions, theirs.bot_comments) == ([], [])
        assert "Traceback" not in service.log
