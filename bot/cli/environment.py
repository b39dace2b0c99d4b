"""Settings from the environment, with mistakes worded for the operator."""

from typing import TypeVar

from pydantic import ValidationError
from pydantic_settings import BaseSettings

from bot.engine.refusal import Refusal

S = TypeVar("S", bound=BaseSettings)


def from_environment(kind: type[S]) -> S:
    try:
        return kind()
    except ValidationError as error:
        problems = []
        for problem in error.errors(include_input=False):
            name = str(problem["loc"][0])
            variable = name if name.isupper() else f"DRAFTHAND_{name.upper()}"
            missing = problem["type"] == "missing"
            problems.append(
                f"{variable} is not set." if missing else f"{variable}: {problem['msg']}."
            )
        raise Refusal(" ".join(problems)) from None
