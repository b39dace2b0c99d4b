import asyncio
import json
import threading

import httpx
import pytest
from starlette.routing import Router

from bot.sandbox.model import ScriptedModel
from bot.sandbox.model_schemas import schema_objection
from bot.sandbox.model_script import When

TEXT = {"type": "string"}
NULLABLE = {"anyOf": [TEXT, {"type": "null"}]}


def record(**fields):
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": fields, "required": list(fields)}


@pytest.fixture
def script():
    return ScriptedModel()


@pytest.fixture
async def post(script):
    transport = httpx.ASGITransport(Router(script.routes))
    async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:

        async def send(schema=None, content="Go.", key=script.api_key, role="user"):
            messages = [{"role": role, "content": content}]
            body = {"model": "any", "max_tokens": 500, "messages": messages}
            if schema:
                body["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
            return await client.post("/v1/messages", json=body, headers={"x-api-key": key})

        yield send


def said(response):
    return response.json()["content"][-1]["text"]


async def test_fields_that_a_script_leaves_out_are_empty_at_any_depth(script, post):
    goal = record(id=TEXT, priority={"enum": ["must", "may"]}, after={"enum": ["first", ""]})
    goals = {"type": "array", "items": {"$ref": "#/$defs/goal"}}
    schema = record(title=NULLABLE, goals=goals, remove={"type": "array", "items": TEXT})
    script.answers({"goals": [{}, {"id": "goal-book", "priority": "may"}]})

    assert json.loads(said(await post(schema | {"$defs": {"goal": goal}}))) == {
        "title": None,
        "goals": [
            {"id": "", "priority": "must", "after": ""},
            {"id": "goal-book", "priority": "may", "after": ""},
        ],
        "remove": [],
    }


async def test_each_request_takes_the_first_answer_that_fits_it(script, post):
    script.answers(When("verdicts", "judged"), {"goal": "first"}, {"step": "one"}, {"goal": "next"})

    assert said(await post(record(step=TEXT))) == '{"step": "one"}'
    assert said(await post(record(goal=TEXT))) == '{"goal": "first"}'
    assert said(await post(record(goal=TEXT) | {"title": "verdicts"})) == "judged"
    assert script.queue == [{"goal": "next"}]


async def test_functions_may_block_while_other_requests_are_served(script, post):
    both_arrived = threading.Barrier(2, timeout=10)

    def echo(request):
        both_arrived.wait()
        return request.last_message

    script.fallback = echo

    replies = await asyncio.gather(post(content="one"), post(content="two"))

    assert [said(reply) for reply in replies] == ["one", "two"]
    assert max(r.started for r in script.requests) < min(r.ended for r in script.requests)


async def test_a_request_that_nothing_fits_fails_loudly_until_a_reset(script, post):
    script.answers({"goal": "unused"})

    response = await post(record(step=TEXT) | {"title": "journeys"})

    assert response.status_code == 400
    assert "no answer for journeys" in response.text
    assert script.unscripted == script.requests != []
    script.reset()
    assert script.queue == script.unscripted == script.requests == []


async def test_what_the_provider_rejects_uses_no_answer(script, post):
    script.answers("kept")

    assert (await post(key="wrong")).status_code == 401
    assert (await post(content=" ")).status_code == 400
    assert (await post(role="assistant")).status_code == 400
    assert (await post(record(name=TEXT | {"maxLength": 9}))).status_code == 400
    assert script.queue == ["kept"]


async def test_only_a_long_prefix_under_the_same_schema_is_cached(script, post):
    script.fallback = lambda request: "{}"

    async def written_and_read(tokens, schema=None):
        prefix = {"type": "text", "text": "word" * tokens, "cache_control": {"type": "ephemeral"}}
        usage = (await post(schema, [prefix])).json()["usage"]
        return usage["cache_creation_input_tokens"], usage["cache_read_input_tokens"]

    assert await written_and_read(1000) == (0, 0)
    assert await written_and_read(2000) == (2000, 0)
    assert await written_and_read(2000) == (0, 2000)
    assert await written_and_read(2000, record(name=TEXT)) == (2000, 0)


def with_fields(count, field):
    return record(**{f"field_{number}": field for number in range(count)})


@pytest.mark.parametrize(
    ("schema", "reason"),
    [
        (record(a={"oneOf": [TEXT]}), "oneOf"),
        (record(a={"type": "integer", "minimum": 1}), "minimum"),
        (record(a=NULLABLE | TEXT), "beside type"),
        (record(a={"type": "object"}), "additionalProperties"),
        (record(a={"type": "array", "items": TEXT, "minItems": 2}), "minItems"),
        (record(a={"enum": []}), "enum"),
        (record(a={}), "needs a type"),
        (record(a={"$ref": "#/$defs/absent"}), "No local definition"),
        (record(a={"$ref": "#"}), "Recursive"),
        (with_fields(17, NULLABLE), "17 union-typed"),
        (with_fields(25, TEXT) | {"required": []}, "25 optional"),
    ],
)
def test_a_schema_past_the_providers_limits_is_rejected(schema, reason):
    assert reason in schema_objection(schema)


def test_a_schema_at_the_limits_is_accepted():
    assert schema_objection(with_fields(16, NULLABLE)) is None
    assert schema_objection(with_fields(24, TEXT) | {"required": []}) is None
