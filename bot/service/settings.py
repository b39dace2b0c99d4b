"""The operator's settings, read from the environment."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DRAFTHAND_", env_ignore_empty=True, hide_input_in_errors=True
    )

    app_id: str
    private_key: SecretStr
    webhook_secret: SecretStr
    github_api_url: str = "https://api.github.com"
    data_dir: Path = Path(".drafthand")
    database_url: SecretStr | None = None
    allowed_accounts: Annotated[frozenset[str], NoDecode] = frozenset()
    """Empty allows every account that can install the App."""
    cache_megabytes: int = Field(2000, gt=0)
    command: str = Field("/drafthand", pattern=r"^/[\w-]+$")

    @field_validator("private_key", mode="before")
    @classmethod
    def _restore_line_ends(cls, key: str) -> str:
        return key.replace("\\n", "\n")  # many hosts cannot store a value of several lines

    @field_validator("allowed_accounts", mode="before")
    @classmethod
    def _split(cls, accounts: object) -> object:
        return accounts.lower().replace(",", " ").split() if isinstance(accounts, str) else accounts
