"""Drafthand as a GitHub App: who it is, and its access to each repository."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import jwt
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from bot.adapters.github.api import Allowance, Api, Connection
from bot.adapters.github.tokens import Token


@dataclass(frozen=True)
class Bot:
    """The account that our comments and commits appear under."""

    login: str
    user_id: int

    @property
    def author(self) -> str:
        return f"{self.login} <{self.user_id}+{self.login}@users.noreply.github.com>"


class App:
    def __init__(self, connection: Connection, app_id: str, private_key: str) -> None:
        self._connection = connection
        self._app_id = app_id
        self._pem = private_key
        self.api = Api(connection, Token(self._sign, lifetime_seconds=8 * 60))
        self._allowances: dict[int, Allowance] = defaultdict(Allowance)
        self._identifying: dict[Allowance, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._bot: Bot | None = None

    def api_for(self, installation: int, repository: int) -> Api:
        """Access to one repository, and to no other of its installation."""

        async def mint() -> str:
            path = f"/app/installations/{installation}/access_tokens"
            answer = await self.api.send("POST", path, {"repository_ids": [repository]})
            return str(answer["token"])

        token = Token(mint, lifetime_seconds=50 * 60)
        return Api(self._connection, token, self._allowances[installation])

    async def bot(self, api: Api) -> Bot:
        """Looked up once. `api` is any installation's, since the App itself may not read users."""
        async with self._identifying[api.allowance]:  # so that its rate limit holds up no other
            if self._bot is None:
                login = (await self.api.get("/app"))["slug"] + "[bot]"
                self._bot = Bot(login, (await api.get(f"/users/{login}"))["id"])
            return self._bot

    @cached_property
    def key(self) -> RSAPrivateKey:
        # The settings have checked it, and to do so again would hold up the first answer.
        key = load_pem_private_key(
            self._pem.encode(), password=None, unsafe_skip_rsa_key_validation=True
        )
        if not isinstance(key, RSAPrivateKey):
            raise ValueError("a GitHub App's key is an RSA key")
        return key

    async def _sign(self) -> str:
        now = int(time.time())
        claims = {"iss": self._app_id, "iat": now - 60, "exp": now + 9 * 60}
        return jwt.encode(claims, self.key, algorithm="RS256")
