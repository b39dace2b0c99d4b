"""The scripted model on loopback, and connections to it that ignore the real environment."""

import os

import pytest
from starlette.routing import Router
from tenacity import wait_none

from bot.adapters.model.connect import connect
from bot.adapters.model.settings import ModelSettings
from bot.sandbox.model import ScriptedModel
from bot.sandbox.server import BackgroundServer

PROVIDER_VARIABLES = ("ANTHROPIC_", "DRAFTHAND_", "AWS_", "CLOUD_ML_", "GOOGLE_")


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    for name in list(os.environ):
        if name.startswith(PROVIDER_VARIABLES):
            monkeypatch.delenv(name)


@pytest.fixture(scope="module")
def served_model():
    script = ScriptedModel()
    router = Router()
    router.routes = script.routes  # not a copy, so that a test can add one
    server = BackgroundServer()
    server.start(router)
    yield script, server.url
    server.stop()


@pytest.fixture
def script(served_model):
    served_model[0].reset()
    return served_model[0]


@pytest.fixture
def address(served_model):
    return served_model[1]


@pytest.fixture
async def connection(script, address, monkeypatch):
    """Connects to the scripted model with some settings changed, and no pause between tries."""
    monkeypatch.setattr("bot.adapters.model.connect.BACKOFF", wait_none())
    opened = []

    def open_connection(**changes):
        usual = {"anthropic_api_key": script.api_key, "anthropic_base_url": address}
        usual |= {"model_key": script.api_key, "model_url": f"{address}/v1"}
        opened.append(connect(ModelSettings(**usual | changes)))
        return opened[-1]

    yield open_connection
    for each in opened:
        await each.close()
