"""The SDK's client for each platform that serves Claude."""

from pkgutil import resolve_name
from typing import Any

import anthropic

from bot.adapters.model.settings import ModelSettings
from bot.engine.model import ModelError

Client = anthropic.AsyncAnthropic | anthropic.AsyncAnthropicBedrock | anthropic.AsyncAnthropicVertex
Errors = tuple[type[Exception], ...]

NEEDS = {
    "anthropic": "ANTHROPIC_API_KEY",
    "bedrock": "AWS_REGION, and AWS credentials or DRAFTHAND_MODEL_KEY",
    "vertex": "CLOUD_ML_REGION, ANTHROPIC_VERTEX_PROJECT_ID and Google credentials",
    "foundry": "DRAFTHAND_MODEL_KEY, and either ANTHROPIC_FOUNDRY_RESOURCE or DRAFTHAND_MODEL_URL",
}


def open_client(settings: ModelSettings) -> Client:
    # The SDK's own retries stop once a stream has begun, so they are replaced, not added to.
    options: dict[str, Any] = {"base_url": settings.url, "max_retries": 0}
    unusable: Errors = (anthropic.AnthropicError, ValueError, *sign_in_errors(settings))
    try:
        match settings.provider:
            case "bedrock":
                return anthropic.AsyncAnthropicBedrock(api_key=settings.key, **options)
            case "vertex":
                return anthropic.AsyncAnthropicVertex(access_token=settings.key, **options)
            case "foundry":
                return anthropic.AsyncAnthropicFoundry(api_key=settings.key, **options)
        return anthropic.AsyncAnthropic(api_key=settings.key, **options)
    except unusable:
        raise cannot_sign_in(settings) from None


def sign_in_errors(settings: ModelSettings) -> Errors:
    """What the platform's optional library, or the SDK for it, raises without credentials."""
    try:
        if settings.provider == "bedrock":
            return RuntimeError, resolve_name("botocore.exceptions:BotoCoreError")
        if settings.provider == "vertex" and not settings.key:
            return RuntimeError, resolve_name("google.auth.exceptions:GoogleAuthError")
    except ImportError:
        raise ModelError(
            f"The {settings.provider} provider needs more packages. "
            f"Install Drafthand with its extra: drafthand[{settings.provider}]."
        ) from None
    return ()


def cannot_sign_in(settings: ModelSettings) -> ModelError:
    provider = settings.provider
    return ModelError(f"Could not sign in to the {provider} provider. It needs {NEEDS[provider]}.")
