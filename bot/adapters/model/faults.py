"""Failed calls: which are worth repeating, and how to word the rest for users."""

import re
from collections.abc import Mapping

from bot.adapters.model.settings import ModelSettings
from bot.engine.model import ModelError, SchemaTooComplex

# Providers give no code for these causes, and each has its own wording.
SPENT = re.compile(r"credit balance|spend.limit|usage limit|insufficient_quota", re.I)
TOO_LONG = re.compile(r"(prompt|input) is too long|context.(length|window|size|limit)", re.I)
TOO_COMPLEX = re.compile(r"too complex|grammar is too large|schemas? contains? too many", re.I)
ADDRESS = re.compile(r"\S*(://|arn:)\S+|\b\d+(\.\d+){3}\b")
MAX_QUOTED = 300


class Fault(Exception):
    """One failed exchange. It has no status if the connection or the stream broke.

    The provider's `detail` may echo a key, so it stays out of the exception's own text.
    """

    def __init__(
        self, status: int | None = None, detail: str = "", headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status)
        self.status = status
        self.detail = detail
        wait = (headers or {}).get("retry-after", "")
        self.retry_after = int(wait) if wait.isdecimal() else None

    @property
    def out_of_credit(self) -> bool:
        return self.status == 402 or bool(SPENT.search(self.detail))

    @property
    def transient(self) -> bool:
        passing = self.status is None or self.status in (408, 409, 429) or self.status >= 500
        return passing and not self.out_of_credit


def explain(fault: Fault, settings: ModelSettings, model: str) -> ModelError:
    """The error may be posted in public, so it names variables and never their values."""
    if fault.out_of_credit:
        return ModelError(
            "The model provider's account is out of credit or has reached its spending limit. "
            "Add credit or raise the limit, then run the command again."
        )
    if fault.status == 400 and TOO_COMPLEX.search(fault.detail):
        return SchemaTooComplex(
            "The model provider found the answer's schema too complex. Try another model."
        )
    if fault.status == 413 or TOO_LONG.search(fault.detail):
        return ModelError(
            "The prompt is too long for the model. Give the playbook less context, lower "
            "DRAFTHAND_MAX_OUTPUT_TOKENS, or choose a model with a larger context window."
        )
    return ModelError(_by_status(fault, settings, model))


def _by_status(fault: Fault, settings: ModelSettings, model: str) -> str:
    name = _public(model, settings)
    variable = "DRAFTHAND_MODEL" if model == settings.model else "DRAFTHAND_JUDGE_MODEL"
    match fault.status:
        case None:
            return (
                "The connection to the model provider kept failing. Run the command again; "
                f"if it fails again, check the network and {settings.url_variable}."
            )
        case 401:
            return f"The model provider did not accept the key. Check {settings.key_variable}."
        case 403:
            return (
                f'The model provider refused access to "{name}". Check {settings.key_variable} '
                f"and the account's permissions, or change {variable}."
            )
        case 404:
            return (
                f'The model provider has no model "{name}". '
                f"Check {variable} and {settings.url_variable}."
            )
        case 429:
            return "The model provider's rate limit was reached. Run the command again later."
        case status if fault.transient:
            return f"The model provider is unavailable (HTTP {status}). Try again in a few minutes."
    reason = _public(fault.detail, settings)[:MAX_QUOTED].rstrip(".") or "no reason given"
    return (
        f"The model provider rejected the request (HTTP {fault.status}): {reason}. "
        "Run `drafthand doctor` to check the model's settings."
    )


def _public(text: str, settings: ModelSettings) -> str:
    """The text on one line, without the key, the provider's host or any address."""
    text = ADDRESS.sub("[hidden]", " ".join(text.split()))
    urls = filter(None, (settings.anthropic_base_url, settings.model_url))
    for private in filter(None, (settings.key, *(url.host for url in urls))):
        text = text.replace(private, "[hidden]")
    return text
