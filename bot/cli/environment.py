"""Settings from the environment, with mistakes worded for the operator."""

from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings

from bot.adapters.model.connect import connect
from bot.adapters.model.settings import ModelSettings
from bot.engine.refusal import Refusal

S = TypeVar("S", bound=BaseSettings)


def from_environment(kind: type[S]) -> S:
    try:
        return kind()
    except ValidationError as error:
        raise Refusal(" ".join(map(_describe, error.errors(include_input=False)))) from None


async def probe_model() -> ModelSettings:
    """The model's settings, once it has answered with them."""
    settings = from_environment(ModelSettings)
    model = connect(settings)
    try:
        await model.probe()
    finally:
        await model.close()
    return settings


def _describe(problem: ErrorDetails) -> str:
    name = str(problem["loc"][0])
    variable = name if name.isupper() else f"DRAFTHAND_{name.upper()}"
    if problem["type"] == "missing":
        return f"{variable} is not set."
    return f"{variable}: {problem['msg'].removeprefix('Value error, ')}."
