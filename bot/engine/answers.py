"""Fixed-shape answers: the schema that asks for one, and the reading of what comes back."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.engine.model import Answer, ModelError, Stop
from families.findings import path_text

Schema = dict[str, Any]
T = TypeVar("T")

STOPS: dict[Stop, str] = {
    "truncated": "the answer was cut off at the length limit",
    "refused": "the model declined to answer",
    "malformed": "the answer did not follow the schema",
}


class UnusableAnswer(ModelError):
    """The call was made and paid for, but there is nothing in it to use."""


def read_answer(shape: TypeAdapter[T], answer: Answer) -> T:
    if answer.stop != "complete":
        raise UnusableAnswer(STOPS[answer.stop])
    try:
        return shape.validate_json(answer.text)
    except ValidationError as error:
        first = error.errors()[0]
        detail = f"{path_text(first['loc'])}: {first['msg']}".removeprefix(": ")
        raise UnusableAnswer(f"{STOPS['malformed']} ({detail})") from None


def closed_object(**fields: Schema) -> Schema:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def list_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def one_of(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(values)}
