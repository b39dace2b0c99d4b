import json

import pytest

from bot.engine.model import SearchResult, Turn
from bot.sandbox.model_script import PAUSED, REFUSAL, SCHEMA_ENFORCEMENT_FAILED, TRUNCATED, Reply
from tests.adapters.model.questions import SCHEMA, question

LONG_CONTEXT = "berth " * 2000


async def test_an_answer_is_streamed_under_the_schema_and_leaves_out_thinking(script, connection):
    name = "Båtplass 泊位 " * 100
    script.answers({"name": name})

    answer = await connection().ask(question())

    assert json.loads(answer.text) == {"name": name}
    assert (answer.stop, answer.model) == ("complete", "claude-sonnet-5-6")
    [request] = script.requests
    assert request.body["stream"]
    assert request.schema == SCHEMA
    assert request.text == "Be brief.\n\nA marina.\n\nName it."


@pytest.mark.parametrize(
    ("reply", "stop"),
    [
        (TRUNCATED, "truncated"),
        (Reply("{", stop="model_context_window_exceeded"), "truncated"),
        (REFUSAL, "refused"),
        (SCHEMA_ENFORCEMENT_FAILED, "malformed"),
        (Reply("{}", stop="a_reason_from_next_year"), "malformed"),
    ],
)
async def test_an_unusable_answer_is_reported_and_paid_for_but_not_retried(
    script, connection, reply, stop
):
    script.answers(reply)

    answer = await connection().ask(question())

    assert answer.stop == stop
    assert answer.cost > 0
    assert len(script.requests) == 1


async def test_a_repair_reads_its_context_from_the_cache(script, connection):
    script.answers({}, {})
    model = connection()
    repair = (Turn("user", "Name it."), Turn("assistant", "{}"), Turn("user", "It is blank."))

    first = await model.ask(question(context=LONG_CONTEXT))
    second = await model.ask(question(context=LONG_CONTEXT, turns=repair))

    assert second.usage.cache_read_tokens == first.usage.cache_write_tokens > 3000
    assert second.cost < first.cost / 5
    assert script.requests[1].last_message == "It is blank."


async def test_the_judge_has_its_own_model_and_pays_for_no_cache(script, connection):
    script.answers({}, {})
    model = connection(judge_model="claude-opus-5-6")

    await model.ask(question())
    verdicts = await model.ask(question(role="judge", context=LONG_CONTEXT))

    assert [r.body["model"] for r in script.requests] == ["claude-sonnet-5-6", "claude-opus-5-6"]
    assert verdicts.usage.cache_write_tokens == 0


async def test_blank_text_which_the_api_rejects_is_left_out(script, connection):
    script.answers({})
    turns = (Turn("user", "Name it."), Turn("assistant", " "), Turn("user", "Again."))

    await connection().ask(question(system="", context="", turns=turns))

    assert script.requests[0].text == "Name it.\n\nAgain."


async def test_a_paused_search_is_resumed_and_its_claims_keep_their_sources(script, connection):
    script.search_results = {"https://example.org/berths": "Berth survey"}
    script.answers(PAUSED, "Berths are scarce.")

    answer = await connection().ask(question(schema=None, search=True))

    assert answer.text == "Berths are scarce. <https://example.org/berths>"
    assert answer.sources == (SearchResult("https://example.org/berths", "Berth survey"),)
    assert (answer.stop, answer.usage.searches) == ("complete", 2)
    resumed = script.requests[1].body["messages"][-1]["content"]
    assert [b["type"] for b in resumed] == ["thinking", "server_tool_use", "web_search_tool_result"]


async def test_a_search_that_never_ends_counts_as_truncated(script, connection):
    script.fallback = lambda request: PAUSED

    answer = await connection().ask(question(schema=None, search=True))

    assert (answer.stop, len(script.requests)) == ("truncated", 5)
