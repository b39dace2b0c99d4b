import httpx
import pytest

from bot.sandbox.model_script import OVERLOADED, REFUSAL, STREAM_CUT, TRUNCATED, HttpError
from tests.adapters.model.questions import SCHEMA, failure, question

LOCAL = {"provider": "openai", "model": "small"}


@pytest.mark.parametrize("dialect", ["json_schema", "json_object"])
async def test_the_schema_is_both_enforced_and_shown(script, connection, dialect):
    script.answers({"name": "Berth"})

    answer = await connection(**LOCAL, response_format=dialect).ask(question())

    assert (answer.text, answer.stop, answer.cost) == ('{"name": "Berth"}', "complete", None)
    assert answer.usage.input_tokens > answer.usage.output_tokens > 0
    [request] = script.requests
    assert (request.body["response_format"]["type"], request.schema) == (dialect, SCHEMA)
    assert "What the product is called." in request.text
    assert request.last_message == "A marina.\n\nName it."


async def test_faults_are_retried_and_unusable_answers_are_not(script, connection):
    script.answers(OVERLOADED, STREAM_CUT, TRUNCATED, REFUSAL)
    model = connection(**LOCAL)

    assert [(await model.ask(question())).stop for _ in range(2)] == ["truncated", "refused"]


async def test_a_small_context_window_is_named(script, connection):
    script.answers(HttpError(400, "This model's maximum context length is 8192 tokens."))

    assert "DRAFTHAND_MAX_OUTPUT_TOKENS" in await failure(connection(**LOCAL))


@pytest.mark.parametrize("path", ["/v1/", "/v1/chat/completions"])
async def test_the_address_may_be_copied_in_any_usual_form(script, connection, address, path):
    await connection(**LOCAL, model_url=address + path).probe()

    assert len(script.requests) == 1


async def test_a_bare_server_is_understood_and_never_sees_the_anthropic_key(
    connection, address, respx_mock
):
    bare = httpx.Response(200, json={"choices": [{"message": {"content": "{}"}}]})
    route = respx_mock.post(f"{address}/v1/chat/completions")
    route.side_effect = [httpx.ReadError("reset"), bare]

    answer = await connection(**LOCAL, model_key=None).ask(question())

    assert (answer.text, answer.stop) == ("{}", "complete")
    assert "authorization" not in route.calls.last.request.headers


async def test_what_is_missing_is_named(connection):
    assert "Set DRAFTHAND_MODEL_URL" in await failure(connection(**LOCAL, model_url=None))
    assert "Set DRAFTHAND_MODEL." in await failure(connection(provider="openai"))
    assert "Turn off web_search" in await failure(connection(**LOCAL), search=True)
