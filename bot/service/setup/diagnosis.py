"""Is the App on GitHub as Drafthand needs it? Each check says what it saw, or how to mend it."""

import hmac
from collections.abc import Mapping

import httpx

from bot.adapters.github.api import Api, GitHubError
from bot.adapters.github.deliveries import latest_delivery
from bot.adapters.github.registration import (
    read_hook,
    read_installations,
    read_registration,
)
from bot.engine.refusal import Refusal
from bot.service.setup.manifest import read_manifest

_LEVELS = ["none", "read", "write", "admin"]
_IMPLIED_EVENTS = {"check_run", "check_suite"}  # they come with write access to checks
_PING = b'{"zen": "drafthand doctor"}'
_WRONG_KEY = (
    "GitHub does not accept this key for this App. Check DRAFTHAND_APP_ID and this machine's "
    "clock, or generate a key in the App's settings and put it in DRAFTHAND_PRIVATE_KEY."
)
_NO_APP = (
    "No such App was found. Check DRAFTHAND_APP_ID and DRAFTHAND_GITHUB_API_URL, which ends in "
    "/api/v3 for an Enterprise Server."
)


async def check_key(api: Api) -> str:
    try:
        app = await read_registration(api)
    except GitHubError as error:
        if error.status not in (401, 404):
            raise
        raise Refusal(_WRONG_KEY if error.status == 401 else _NO_APP) from None
    except ValueError:  # a web page answered, not the API
        raise Refusal(_NO_APP) from None
    return f"GitHub accepts it for {app.name}, {app.html_url}"


async def check_permissions(api: Api) -> str:
    if missing := _missing((await read_registration(api)).permissions):
        raise Refusal(f"In the App's settings, under Permissions & events, grant {missing}.")
    return "The App has all that app.yml lists."


async def check_events(api: Api) -> str:
    heard = {*(await read_registration(api)).events, *_IMPLIED_EVENTS}
    if missing := ", ".join(e for e in read_manifest()["default_events"] if e not in heard):
        raise Refusal(f"In the App's settings, under Permissions & events, subscribe to {missing}.")
    return "The App hears all that app.yml lists."


async def check_installations(api: Api) -> str:
    installations = await read_installations(api)
    if not installations:
        raise Refusal(f"Install the App at {(await read_registration(api)).installation_page}")
    problems = []
    for installation in installations:
        if installation.suspended_at:
            problems.append(f"Have an owner lift the suspension at {installation.html_url}")
        elif missing := _missing(installation.permissions):
            problems.append(f"Have an owner accept {missing} at {installation.html_url}")
    if problems:
        raise Refusal("\n".join(problems))
    return f"{len(installations)}, with every permission accepted."


async def check_webhook(api: Api, secret: str) -> str:
    hook = await read_hook(api)
    if not hook.url:
        raise Refusal("In the App's settings, set the webhook URL: the public address + /webhook.")
    if hook.content_type != "json":
        raise Refusal('Set the webhook\'s content_type to "json", with PATCH /app/hook/config.')
    await _ping(hook.url, secret)
    latest = await latest_delivery(api)
    if latest and latest.status != "OK":
        raise Refusal(
            f"{hook.url} answers from here, but GitHub's latest delivery ended in "
            f'"{latest.status}". See that the address is public and that the App\'s settings hold '
            "the same secret as DRAFTHAND_WEBHOOK_SECRET, then redeliver it there, under Advanced."
        )
    return f"{hook.url} answers, and has the secret."


async def _ping(url: str, secret: str) -> None:
    """Knock as GitHub would. The service answers a signed ping with 204."""
    signature = hmac.digest(secret.encode(), _PING, "sha256").hex()
    headers = {"X-GitHub-Event": "ping", "X-Hub-Signature-256": f"sha256={signature}"}
    try:
        async with httpx.AsyncClient() as client:
            status = (await client.post(url, content=_PING, headers=headers)).status_code
    except httpx.TransportError as error:
        raise Refusal(
            f"{url} does not answer from here ({str(error) or 'timed out'}). Start drafthand serve "
            "and any tunnel, or correct the webhook URL in the App's settings."
        ) from None
    if status == 401:
        raise Refusal(f"The service at {url} has another DRAFTHAND_WEBHOOK_SECRET than this one.")
    if status != 204:
        raise Refusal(
            f"{url} answered {status}. The webhook URL in the App's settings must lead to "
            "/webhook on a running Drafthand."
        )


def _missing(granted: Mapping[str, str]) -> str:
    return ", ".join(
        f"{name}: {level}"
        for name, level in read_manifest()["default_permissions"].items()
        if _LEVELS.index(granted.get(name, "none")) < _LEVELS.index(level)
    )
