"""Each client gets a dummy key and a loopback address, so it looks for no credentials."""

import sys

import pytest
from starlette.responses import Response
from starlette.routing import Route

from bot.sandbox.model_script import BAD_KEY
from tests.adapters.model.questions import SCHEMA, failure, question


@pytest.fixture
def elsewhere(script):
    """Requests to paths that the scripted model lacks, each answered with 404."""
    seen = []

    async def record(request):
        seen.append((request.url.path, request.headers["authorization"], await request.json()))
        return Response(status_code=404)

    script.routes.append(Route("/{path:path}", record, methods=["POST"]))
    yield seen
    script.routes.pop()


async def test_foundry_answers(script, connection, address):
    script.answers({"name": "Berth"}, BAD_KEY)
    model = connection(provider="foundry", model_url=address, anthropic_api_key="not this one")

    assert (await model.ask(question())).text == '{"name": "Berth"}'
    assert "Check DRAFTHAND_MODEL_KEY" in await failure(model)


@pytest.mark.parametrize(
    ("provider", "name", "path"),
    [
        (
            "vertex",
            "claude-sonnet-5-6",
            "/v1/projects/marina/locations/eu/publishers/anthropic"
            "/models/claude-sonnet-5-6:streamRawPredict",
        ),
        (
            "bedrock",
            "eu.anthropic.claude-sonnet-5-6",
            "/v1/model/eu.anthropic.claude-sonnet-5-6/invoke-with-response-stream",
        ),
    ],
)
async def test_a_cloud_client_sends_the_schema_to_its_own_path(
    script, connection, elsewhere, monkeypatch, provider, name, path
):
    if provider == "bedrock":
        pytest.importorskip("botocore")
    monkeypatch.setenv("AWS_REGION", "eu-west-1")
    monkeypatch.setenv("CLOUD_ML_REGION", "eu")
    monkeypatch.setenv("ANTHROPIC_VERTEX_PROJECT_ID", "marina")

    assert f'no model "{name}"' in await failure(connection(provider=provider, model=name))
    [(asked, authorization, body)] = elsewhere
    assert (asked, authorization) == (path, f"Bearer {script.api_key}")
    assert body["output_config"]["format"]["schema"] == SCHEMA


async def test_a_missing_region_is_named(connection):
    assert "CLOUD_ML_REGION" in await failure(connection(provider="vertex"))


async def test_a_missing_extra_is_named(connection, monkeypatch):
    monkeypatch.setitem(sys.modules, "botocore.exceptions", None)

    assert "drafthand[bedrock]" in await failure(connection(provider="bedrock", model="any"))
