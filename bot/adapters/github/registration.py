"""The App's registration on GitHub: making it from a manifest, and reading it back."""

from urllib.parse import quote

import httpx
from githubkit.exception import RequestError, RequestFailed
from pydantic import SecretStr

from bot.adapters.github.api import Api, Connection, GitHubError
from bot.adapters.github.models import Payload


class Registration(Payload):
    id: int
    name: str
    html_url: str
    permissions: dict[str, str]
    events: tuple[str, ...]

    @property
    def installation_page(self) -> str:
        return f"{self.html_url}/installations/new"


class NewRegistration(Registration):
    """GitHub shows these secrets once."""

    pem: SecretStr
    webhook_secret: SecretStr | None


class Installation(Payload):
    html_url: str
    permissions: dict[str, str]
    suspended_at: str | None = None


class Hook(Payload):
    url: str = ""
    content_type: str = "json"


def website_of(api_url: str) -> str:
    """An Enterprise Server has its API under a path; github.com and ghe.com, on a subdomain."""
    if api_url.endswith("/api/v3"):
        return api_url.removesuffix("/api/v3")
    url = httpx.URL(api_url)
    return str(url.copy_with(host=url.host.removeprefix("api.")))


async def redeem(api_url: str, code: str) -> NewRegistration:
    """Exchange the code that ends the manifest flow. It works once, and takes no token."""
    connection = Connection(api_url)
    try:
        path = f"/app-manifests/{quote(code, safe='')}/conversions"
        return NewRegistration.model_validate((await connection.arequest("POST", path)).json())
    except RequestFailed as error:
        response = error.response.raw_response
        raise GitHubError(response.status_code, response.reason_phrase) from None
    except RequestError:
        raise GitHubError(None, "no answer came") from None
    finally:
        await connection.close()


async def read_registration(api: Api) -> Registration:
    return Registration.model_validate(await api.get("/app"))


async def read_installations(api: Api) -> list[Installation]:
    return [Installation.model_validate(each) async for each in api.pages("/app/installations")]


async def read_hook(api: Api) -> Hook:
    return Hook.model_validate(await api.get("/app/hook/config"))
