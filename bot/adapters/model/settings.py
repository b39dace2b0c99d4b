"""The operator's choice of model, read from the environment."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.engine.model import Role

Provider = Literal["anthropic", "bedrock", "vertex", "foundry", "openai"]


def _fit_for_a_header(secret: SecretStr) -> SecretStr:
    key = secret.get_secret_value().strip()
    if not (key and key.isascii() and key.isprintable()):
        raise ValueError("a key is one line of ASCII text; copy it again")
    return SecretStr(key)


Key = Annotated[SecretStr, AfterValidator(_fit_for_a_header)]


class ModelSettings(BaseSettings):
    """Each field is `DRAFTHAND_` and its name in capitals, except Anthropic's own two."""

    model_config = SettingsConfigDict(
        env_prefix="DRAFTHAND_",
        env_ignore_empty=True,  # an unset secret reaches a GitHub workflow as ""
        hide_input_in_errors=True,
        str_strip_whitespace=True,
        validate_by_name=True,
        frozen=True,
    )

    provider: Provider = "anthropic"
    model: str = "claude-sonnet-5-6"
    judge_model: str | None = None

    anthropic_api_key: Key | None = Field(None, validation_alias="ANTHROPIC_API_KEY")
    anthropic_base_url: HttpUrl = Field(
        HttpUrl("https://api.anthropic.com"), validation_alias="ANTHROPIC_BASE_URL"
    )
    model_key: Key | None = None
    model_url: HttpUrl | None = None
    response_format: Literal["json_schema", "json_object"] = "json_schema"

    max_cost: float = Field(5.0, gt=0)  # US dollars per command
    max_output_tokens: int = Field(32_000, gt=0)
    model_retries: int = Field(5, ge=0)
    model_timeout: float = Field(1200.0, gt=0)  # seconds per call, retries included

    def model_for(self, role: Role) -> str:
        return self.judge_model if role == "judge" and self.judge_model else self.model

    @property
    def key(self) -> str | None:
        """The chosen provider's key. Anthropic's is never sent to another provider."""
        secret = self.anthropic_api_key if self.provider == "anthropic" else self.model_key
        return secret.get_secret_value() if secret else None

    @property
    def url(self) -> str | None:
        url = self.anthropic_base_url if self.provider == "anthropic" else self.model_url
        return str(url) if url else None

    @property
    def key_variable(self) -> str:
        return "ANTHROPIC_API_KEY" if self.provider == "anthropic" else "DRAFTHAND_MODEL_KEY"

    @property
    def url_variable(self) -> str:
        return "ANTHROPIC_BASE_URL" if self.provider == "anthropic" else "DRAFTHAND_MODEL_URL"
