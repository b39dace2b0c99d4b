import asyncio
import socket
import subprocess
import sys
import traceback

import pytest

from bot.adapters.model import platforms
from bot.engine.model import ModelError, SchemaTooComplex
from bot.sandbox.model_script import (
    OVERLOADED,
    RATE_LIMITED,
    SCHEMA_TOO_COMPLEX,
    STREAM_CUT,
    STREAM_ERROR,
    HttpError,
)
from tests.adapters.model.questions import failure, question


def test_connecting_imports_no_client_library():
    program = """
import sys
from bot.adapters.model.connect import ModelSettings, connect
connect(ModelSettings())
print(sys.modules.keys() & {"anthropic", "httpx"})
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


async def test_calls_side_by_side_share_one_client(script, connection, monkeypatch):
    opened, open_client = [], platforms.open_client
    monkeypatch.setattr(platforms, "open_client", lambda s: opened.append(s) or open_client(s))
    script.answers({}, {})
    model = connection()

    await asyncio.gather(model.warm_up(), model.ask(question()), model.ask(question()))

    assert (len(opened), len(script.requests)) == (1, 2)


async def test_passing_faults_are_retried_until_an_answer_arrives(script, connection):
    script.answers(OVERLOADED, RATE_LIMITED, HttpError(500), STREAM_ERROR, STREAM_CUT, "whole")

    answer = await connection().ask(question())

    assert (answer.text, answer.stop) == ("whole", "complete")


async def test_an_outage_ends_after_six_tries(script, connection):
    script.fallback = lambda request: OVERLOADED

    assert "unavailable (HTTP 529)" in await failure(connection())
    assert len(script.requests) == 6


async def test_a_wait_that_would_pass_the_deadline_is_not_begun(script, connection):
    script.answers(HttpError(429, headers={"retry-after": "3600"}))

    assert "rate limit" in await failure(connection())
    assert len(script.requests) == 1


async def test_a_call_has_a_deadline(script, connection):
    script.answers("too late")
    script.latency = 0.5

    assert "DRAFTHAND_MODEL_TIMEOUT" in await failure(connection(model_timeout=0.01))


async def test_an_unreachable_provider_is_named_by_its_variable(connection):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        message = await failure(connection(anthropic_base_url=address))

    assert "ANTHROPIC_BASE_URL" in message
    assert "127.0.0.1" not in message


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (HttpError(401), "Check ANTHROPIC_API_KEY"),
        (HttpError(402, "Payment required"), "Add credit"),
        (HttpError(400, "Your credit balance is too low to access the API"), "Add credit"),
        (HttpError(429, "enforced_spend_limit_reached"), "Add credit"),
        (HttpError(403), "permissions"),
        (HttpError(404), 'no model "claude-sonnet-5-6". Check DRAFTHAND_MODEL'),
        (HttpError(413), "less context"),
        (HttpError(400, "prompt is too long: 1200000 tokens > 1000000 maximum"), "less context"),
        (HttpError(400, "This model needs data retention."), "needs data retention. Run"),
    ],
)
async def test_a_lasting_fault_says_what_to_do_at_once(script, connection, error, advice):
    script.answers(error)

    assert advice in await failure(connection())
    assert len(script.requests) == 1


async def test_a_schema_that_is_too_complex_has_its_own_error(script, connection):
    script.answers(SCHEMA_TOO_COMPLEX)

    with pytest.raises(SchemaTooComplex):
        await connection().ask(question())


async def test_a_key_or_address_that_the_provider_echoes_reaches_no_error_or_log(
    script, connection, address, caplog
):
    caplog.set_level("INFO", logger="bot")
    echo = f"Key {script.api_key} is no good at {address}/v1"
    script.answers(HttpError(500, echo), HttpError(400, echo))

    with pytest.raises(ModelError, match="is no good at") as raised:
        await connection().ask(question())

    shown = "".join(traceback.format_exception(raised.value)) + caplog.text
    assert "Retrying" in shown
    assert script.api_key not in shown
    assert address not in shown


async def test_a_missing_key_is_reported_by_the_first_call_and_not_before(script, connection):
    model = connection(anthropic_api_key=None)

    await model.warm_up()

    assert "Set ANTHROPIC_API_KEY" in await failure(model)
    assert not script.requests


async def test_a_probe_asks_each_model_for_one_token(script, connection):
    await connection(judge_model="claude-opus-5-6").probe()

    asked = [(r.body["model"], r.body["max_tokens"]) for r in script.requests]
    assert asked == [("claude-sonnet-5-6", 1), ("claude-opus-5-6", 1)]


async def test_a_probe_fails_on_a_wrong_key(connection):
    with pytest.raises(ModelError, match="did not accept the key"):
        await connection(anthropic_api_key="wrong").probe()
