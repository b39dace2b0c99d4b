"""Any server that speaks OpenAI's Chat Completions and enforces a JSON schema."""

import json
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from bot.adapters.model.faults import Fault
from bot.adapters.model.settings import ModelSettings
from bot.engine.model import Answer, ModelError, Request, Stop, Usage

STOPS: dict[str | None, Stop] = {"length": "truncated", "content_filter": "refused"}
CONNECT_SECONDS = 10
PROBE_SECONDS = 120  # a local server may have to load its model first


class Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class Tokens(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Tokens | None = None


class ChatCompletions:
    def __init__(self, settings: ModelSettings) -> None:
        if not settings.url:
            raise ModelError(
                "The openai provider needs a server. "
                "Set DRAFTHAND_MODEL_URL to its address, which usually ends in /v1."
            )
        self._settings = settings
        self._client = httpx.AsyncClient(
            base_url=settings.url.rstrip("/").removesuffix("/chat/completions"),
            headers={"Authorization": f"Bearer {settings.key}"} if settings.key else None,
        )

    async def answer(self, request: Request, model: str) -> Answer:
        body = {
            "model": model,
            "messages": _conversation(request),
            "max_tokens": self._settings.max_output_tokens,
        }
        if request.schema:
            body["response_format"] = self._response_format(request.schema)
        completion = await self._complete(body, patience=None)  # the caller keeps the deadline
        choice, tokens = completion.choices[0], completion.usage or Tokens()
        stop = "refused" if choice.message.refusal else STOPS.get(choice.finish_reason, "complete")
        usage = Usage(tokens.prompt_tokens, tokens.completion_tokens)
        return Answer(choice.message.content or "", stop, usage)

    async def probe(self, model: str) -> None:
        greeting = {"role": "user", "content": "Hello"}
        body = {"model": model, "messages": [greeting], "max_tokens": 1}
        await self._complete(body, patience=PROBE_SECONDS)

    async def close(self) -> None:
        await self._client.aclose()

    def _response_format(self, schema: dict[str, Any]) -> dict[str, Any]:
        if self._settings.response_format == "json_object":  # llama-cpp-python's dialect
            return {"type": "json_object", "schema": schema}
        named = {"name": "answer", "strict": True, "schema": schema}
        return {"type": "json_schema", "json_schema": named}

    async def _complete(self, body: dict[str, Any], patience: float | None) -> Completion:
        timeout = httpx.Timeout(patience, connect=CONNECT_SECONDS)
        try:
            response = await self._client.post("chat/completions", json=body, timeout=timeout)
            if not response.is_success:
                raise Fault(response.status_code, response.text, response.headers)
            return Completion.model_validate_json(response.content)
        except (httpx.RequestError, ValidationError):
            raise Fault from None


def _conversation(request: Request) -> list[dict[str, str]]:
    system = request.system
    if request.schema:
        # These servers enforce a schema without showing it, and its descriptions are instructions.
        schema = json.dumps(request.schema, ensure_ascii=False, separators=(",", ":"))
        system += f"\n\nAnswer with JSON that follows this schema:\n{schema}"
    first, *rest = request.turns
    return [
        {"role": "system", "content": system},
        {"role": "user", "content": f"{request.context}\n\n{first.text}"},
        *({"role": turn.role, "content": turn.text} for turn in rest),
    ]
