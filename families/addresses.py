"""Web addresses, as sources give them."""

import re

_ADDRESS = re.compile(
    r"(?i:https?)://(?P<host>[\w-]+(?:\.[\w-]+)*\.?(?::\d+)?)(?P<page>[/?][^\s#]*)?(?:#\S*)?"
)


def page_of(address: str) -> str | None:
    """What two spellings of one page's address have in common. None if it is not an address."""
    if parts := _ADDRESS.fullmatch(address.strip()):
        return parts["host"].lower().removeprefix("www.") + (parts["page"] or "").rstrip("/")
    return None
