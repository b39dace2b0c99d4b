"""The App, its installations, and who a request's credentials say it is."""

import base64
import functools
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.sandbox.github.errors import Refusal
from bot.sandbox.github.records import Installation, Json, Repository

DEFAULT_PERMISSIONS = {
    "checks": "write",
    "contents": "write",
    "issues": "write",
    "merge_queues": "read",
    "metadata": "read",
    "pull_requests": "write",
}
DEFAULT_EVENTS = (
    "issue_comment",
    "merge_group",
    "pull_request",
    "pull_request_review",
    "pull_request_review_comment",
)
ACTIONS_APP = {"id": 15368, "slug": "github-actions", "name": "GitHub Actions"}
ACTIONS_LOGIN = "github-actions[bot]"
TOKEN_LIFETIME = 3600
LONGEST_JWT_LIFETIME = 600


@functools.cache
def _private_key() -> rsa.RSAPrivateKey:
    """Slow to make, so every sandbox in a process has the same one."""
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def grants(permissions: Mapping[str, str], name: str, level: str) -> bool:
    return permissions.get(name) in (level, "write")


@dataclass
class Token:
    login: str
    installation: Installation
    permissions: Mapping[str, str]
    repository_ids: set[int] | None
    """None stands for all of the installation's."""
    expires: float = field(default_factory=lambda: time.time() + TOKEN_LIFETIME)
    secret: str = field(default_factory=lambda: f"ghs_{secrets.token_urlsafe(390)}")

    def reaches(self, repository: Repository) -> bool:
        return repository.installation is self.installation and (
            self.repository_ids is None or repository.id in self.repository_ids
        )

    def require(self, name: str, level: str) -> None:
        if not grants(self.permissions, name, level):
            accepted = {"X-Accepted-GitHub-Permissions": f"{name}={level}"}
            message = "Resource not accessible by integration"
            raise Refusal(403, message, headers=accepted, graphql_type="FORBIDDEN")


@dataclass
class App:
    permissions: dict[str, str]
    events: list[str] = field(default_factory=lambda: list(DEFAULT_EVENTS))
    id: int = 4242
    client_id: str = "Iv23sandbox"
    name: str = "Drafthand"
    owner: str = "lead"
    webhook_url: str = ""
    webhook_secret: str = field(default_factory=lambda: secrets.token_hex(20))
    manifest_code: str | None = None
    installations: dict[str, Installation] = field(default_factory=dict)
    tokens: dict[str, Token] = field(default_factory=dict)

    @property
    def slug(self) -> str:
        return "-".join(self.name.lower().split())

    @property
    def login(self) -> str:
        return f"{self.slug}[bot]"

    @property
    def summary(self) -> Json:
        return {"id": self.id, "slug": self.slug, "name": self.name}

    @property
    def pem(self) -> str:
        return (
            _private_key()
            .private_bytes(
                serialization.Encoding.PEM,
                serialization.PrivateFormat.TraditionalOpenSSL,
                serialization.NoEncryption(),
            )
            .decode()
        )

    def hears(self, event: str) -> bool:
        if event in ("check_run", "check_suite"):
            return grants(self.permissions, "checks", "write")
        return event in self.events

    def install(self, account: str) -> Installation:
        return self.installations.setdefault(account, Installation(account, dict(self.permissions)))

    def issue(self, token: Token) -> Token:
        self.tokens[token.secret] = token
        return token

    def expire_tokens(self) -> None:
        for token in list(self.tokens.values()):
            token.expires = 0

    def verify_jwt(self, authorization: str) -> None:
        scheme, _, encoded = authorization.partition(" ")
        try:
            claims = jwt.decode(
                encoded,
                _private_key().public_key(),
                algorithms=["RS256"],
                options={"require": ["exp", "iat", "iss"]},
            )
        except jwt.InvalidTokenError as error:
            raise Refusal(401, "A JSON web token could not be decoded") from error
        if scheme.lower() != "bearer" or str(claims["iss"]) not in (str(self.id), self.client_id):
            raise Refusal(401, "A JSON web token could not be decoded")
        if claims["exp"] > time.time() + LONGEST_JWT_LIFETIME:
            raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")

    def verify_token(self, authorization: str) -> Token:
        scheme, _, secret = authorization.partition(" ")
        if scheme.lower() == "basic":
            secret = base64.b64decode(secret).decode().removeprefix("x-access-token:")
        token = self.tokens.get(secret)
        if token is None or token.expires < time.time():
            raise Refusal(401, "Bad credentials" if authorization else "Requires authentication")
        return token
