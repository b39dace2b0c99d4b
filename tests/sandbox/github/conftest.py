import itertools
import time

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from bot.sandbox.world import Sandbox

OWNERS = (f"acme-{number}" for number in itertools.count())
LINES = "".join(f"line {number}\n" for number in range(1, 41))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One sandbox for all these tests, in which each has an installation to itself."""
    with Sandbox(tmp_path_factory.mktemp("site")) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def sign(site):
    pem = site.environment()["DRAFTHAND_PRIVATE_KEY"].encode()
    private_key = load_pem_private_key(pem, None, unsafe_skip_rsa_key_validation=True)

    def sign(key=private_key, algorithm="RS256", **changes):
        now = int(time.time())
        claims = {"iss": site.environment()["DRAFTHAND_APP_ID"], "iat": now - 60, "exp": now + 540}
        return jwt.encode(claims | changes, key, algorithm)

    return sign


@pytest.fixture
def connect(site):
    transport = httpx.HTTPTransport(verify=False)

    def connect(credential, path=""):
        headers = {"Authorization": f"Bearer {credential}"}
        return httpx.Client(
            base_url=site.github.api_url + path, headers=headers, transport=transport
        )

    yield connect
    transport.close()
    site.faults.clear()


@pytest.fixture
def app(connect, sign):
    return connect(sign())


@pytest.fixture
def repo(site):
    return site.create_repository(f"{next(OWNERS)}/slipway", {"spec.txt": LINES})


@pytest.fixture
def pr(repo):
    """Changes lines 10 and 30, so its diff shows lines 7 to 13 and 27 to 33."""
    changed = LINES.replace("line 10", "ten").replace("line 30", "thirty")
    return repo.open_pull_request({"spec.txt": changed}, branch="設計/#12")


@pytest.fixture
def mint(app, repo):
    def mint(**narrowing):
        path = f"/app/installations/{repo.installation_id}/access_tokens"
        return app.post(path, json=narrowing).json()["token"]

    return mint


@pytest.fixture
def api_with(connect, repo):
    return lambda token: connect(token, f"/repos/{repo.full_name}")


@pytest.fixture
def api(api_with, mint):
    return api_with(mint())


@pytest.fixture
def graphql(site, api):
    def graphql(query, client=api, **variables):
        document = {"query": query, "variables": variables}
        return client.post(f"{site.url}/api/graphql", json=document).json()

    return graphql
