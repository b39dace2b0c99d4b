"""`app.yml`, and what the operator adds to it: where the App is reached, and who owns it."""

import re
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import yaml
from pydantic import HttpUrl, ValidationError

import bot
from bot.engine.refusal import Refusal

_LONGEST_NAME = 34


def read_manifest() -> dict[str, Any]:
    package = Path(bot.__file__).parent
    in_wheel, in_checkout = package / "app.yml", package.parent / "app.yml"
    return dict(yaml.safe_load((in_wheel if in_wheel.exists() else in_checkout).read_bytes()))


def manifest_for(address: str, organisation: str, redirect_url: str) -> dict[str, Any]:
    manifest = read_manifest()
    name = f"{manifest['name']} {organisation}"  # a name can be taken once on all of GitHub
    return manifest | {
        "name": name[:_LONGEST_NAME].strip(" -"),
        "url": address,
        "hook_attributes": {"url": f"{address}/webhook"},
        "redirect_url": redirect_url,
    }


def read_address(typed: str, website: str) -> str:
    """The service's address as the GitHub at `website` can reach it, with no `/webhook`."""
    typed = typed.strip()
    try:
        url = HttpUrl(typed if "://" in typed else f"https://{typed}")
    except ValidationError:
        raise Refusal("Give a web address, such as https://drafthand.example.org.") from None
    if url.query or url.fragment:
        raise Refusal("Give the address without the part from ? or # onwards.")
    if not _within_reach(str(url.host), website):
        raise Refusal(f"GitHub cannot reach {url.host}. Give a public address.")
    return str(url).rstrip("/").removesuffix("/webhook")


def read_organisation(typed: str) -> str:
    """Empty for a personal account."""
    name = typed.strip().removeprefix("@")
    if not re.fullmatch(r"[\w-]*", name, re.ASCII):
        raise Refusal("Give the organisation's name as it is in its address, such as acme-tools.")
    return name


def _within_reach(host: str, website: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return not f".{host}".endswith(".localhost")
    if website.endswith(("//github.com", ".ghe.com")):
        return address.is_global
    return not (address.is_loopback or address.is_unspecified)  # it may share a private network
