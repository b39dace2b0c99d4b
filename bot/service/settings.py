"""The operator's settings: the environment's, and beneath them what the set-up page stored."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from pydantic import AfterValidator, Field, HttpUrl, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.engine.refusal import Refusal

Trigger = Annotated[str, Field(pattern=r"^/[\w-]+$")]
Address = Annotated[str, AfterValidator(lambda url: str(HttpUrl(url)).rstrip("/"))]

_DATA_DIR = Path(".drafthand")
_CREDENTIALS = "credentials.json"


class SiteSettings(BaseSettings):
    """What can be set before there is an App."""

    model_config = SettingsConfigDict(
        env_prefix="DRAFTHAND_",
        env_ignore_empty=True,
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    app_id: str | None = None
    private_key: SecretStr | None = None
    webhook_secret: SecretStr | None = None
    github_api_url: Address = "https://api.github.com"
    data_dir: Path = _DATA_DIR
    database_url: SecretStr | None = None
    allowed_accounts: Annotated[frozenset[str], NoDecode] = frozenset()
    """Empty allows every account that can install the App."""
    cache_megabytes: int = Field(2000, gt=0)
    command: Trigger = "/drafthand"

    @property
    def credentials_file(self) -> Path:
        return self.data_dir / _CREDENTIALS

    @property
    def has_credentials(self) -> bool:
        """Even one means that there is an App, and that nobody should register a second."""
        return any((self.app_id, self.private_key, self.webhook_secret))

    @model_validator(mode="before")
    @classmethod
    def _add_stored(cls, given: dict[str, Any]) -> dict[str, Any]:
        file = Path(given.get("data_dir", _DATA_DIR)) / _CREDENTIALS
        try:
            return {**json.loads(file.read_bytes()), **given}
        except FileNotFoundError:
            return given
        except (OSError, TypeError, ValueError) as error:
            raise Refusal(f"{file}, in DRAFTHAND_DATA_DIR, cannot be read: {error}.") from None

    @field_validator("allowed_accounts", mode="before")
    @classmethod
    def _split(cls, accounts: object) -> object:
        return accounts.lower().replace(",", " ").split() if isinstance(accounts, str) else accounts


class ServiceSettings(SiteSettings):
    app_id: str
    private_key: SecretStr
    webhook_secret: SecretStr = Field(min_length=1)

    @field_validator("private_key")
    @classmethod
    def _require_a_key(cls, secret: SecretStr) -> SecretStr:
        # Many hosts cannot store a value of several lines.
        pem = secret.get_secret_value().replace("\\r", "").replace("\\n", "\n")
        with suppress(TypeError, ValueError):  # a TypeError asks for a passphrase
            if isinstance(load_pem_private_key(pem.encode(), password=None), RSAPrivateKey):
                return SecretStr(pem)
        raise ValueError(
            "this is not an App's private key. Give the whole text of the .pem file that GitHub "
            "made, from its BEGIN line to its END line"
        )
