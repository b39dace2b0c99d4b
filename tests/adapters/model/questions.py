"""Requests for the adapter tests, each of which changes one thing."""

from dataclasses import replace

import pytest

from bot.engine.model import ModelError, Request, Turn

SCHEMA = {
    "type": "object",
    "properties": {"name": {"type": "string", "description": "What the product is called."}},
    "required": ["name"],
    "additionalProperties": False,
}
USUAL = Request("brief/1", "drafter", "Be brief.", "A marina.", (Turn("user", "Name it."),), SCHEMA)


def question(**changes):
    return replace(USUAL, **changes)


async def failure(model, **changes):
    """What a user reads when the call fails."""
    with pytest.raises(ModelError) as raised:
        await model.ask(question(**changes))
    return str(raised.value)
