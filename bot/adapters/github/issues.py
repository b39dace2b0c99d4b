"""Milestones, and issues with one section that is ours, written within GitHub's limits."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import unquote
from weakref import WeakValueDictionary

from bot.adapters.github.api import Json
from bot.adapters.github.models import Body, Issue, Payload
from bot.adapters.github.remote import Remote, marker

# GitHub allows 80 writes a minute and 500 an hour. Some are left for replies.
_WRITES_AN_HOUR = 400
_WRITES_WITHOUT_PAUSE = 10
_PAUSE_SECONDS = 1
_LONGEST_BODY = 65_536

_START = re.compile(r"<!-- drafthand requirement (\S+) -->")
_SECTION = re.compile(
    rf"{_START.pattern}(.*?)<!-- drafthand end (\S*) (\d+) ([0-9a-f]+) -->", re.DOTALL
)
_in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class Milestone(Payload):
    number: int
    title: str
    description: Body = ""
    html_url: str


class Section(NamedTuple):
    """Our part of an issue. Its last line says what we set, to tell a person's changes from it."""

    requirement: str
    title: str
    milestone: int
    commit: str
    """The specification that it was written from."""
    text: str

    def __str__(self) -> str:
        end = marker("end", self.title, self.milestone, self.commit).rstrip()
        return f"{marker('requirement', self.requirement)}{self.text}\n\n{end}"


class Ticket(Issue):
    """An issue that we opened for a requirement."""

    state: str
    html_url: str
    created_at: datetime
    milestone: Milestone | None = None

    @property
    def requirement(self) -> str | None:
        start = _START.search(self.body)
        return unquote(start[1]) if start and self.pull_request is None else None

    def section(self) -> Section:
        """As it stands, with whatever people have done to its text."""
        found = _SECTION.search(self.body)
        if found is None:
            raise LeftAlone("the hidden line that ends Drafthand's section was removed")
        id, text, title, milestone, commit = found.groups()
        return Section(unquote(id), unquote(title), int(milestone), commit, text)


class LeftAlone(Exception):
    """This one issue has to be left as it is. The text says why."""


class HourlyLimit(Exception):
    """No more may be written for now."""


class Tracker:
    def __init__(self, remote: Remote, tickets: dict[str, Ticket]) -> None:
        self.tickets = tickets
        """By requirement."""
        self._remote = remote
        self._writes = 0
        an_hour_ago = datetime.now(UTC) - timedelta(hours=1)
        self._allowed = _WRITES_AN_HOUR - sum(t.created_at > an_hour_ago for t in tickets.values())

    async def milestone(self, release: str, title: str, description: str) -> Milestone:
        """The one made for the release, whatever it is called now; or else one of that title."""
        remote, mark = self._remote, marker("release", release).rstrip()
        listing = remote.api.pages(f"{remote.path}/milestones", state="all")
        existing = [Milestone.model_validate(each) async for each in listing]
        found = [each for each in existing if mark in each.description] or [
            each for each in existing if each.title.casefold() == title.casefold()
        ]
        if found:
            return found[0]
        fields = {"title": title, "description": f"{description}\n\n{mark}".strip()}
        made = await remote.create("milestones", fields, lambda each: each["title"] == title)
        return Milestone.model_validate(made)

    async def open(self, section: Section) -> Ticket:
        remote = self._remote

        async def recover() -> Json | None:
            found = (await _list_tickets(remote)).get(section.requirement)
            return found and found.model_dump(mode="json")

        fields = {"title": section.title, "body": str(section), "milestone": section.milestone}
        await self._wait_to_write(str(section))
        return Ticket.model_validate(
            await remote.api.create(f"{remote.path}/issues", fields, recover)
        )

    async def update(self, ticket: Ticket, section: Section, below: str) -> None:
        """Rewrite our section, and put `below` right after it."""
        old = ticket.section()
        body = _SECTION.sub(lambda _: f"{section}{below}", ticket.body, count=1)
        fields: Json = {"body": body}
        if ticket.title == old.title:
            fields["title"] = section.title
        if ticket.milestone and ticket.milestone.number == old.milestone:
            fields["milestone"] = section.milestone
        await self._wait_to_write(body)
        path = f"{self._remote.path}/issues/{ticket.number}"
        # The listing may be minutes old by now, and GitHub has no conditional write.
        if Ticket.model_validate(await self._remote.api.get(path)) != ticket:
            raise LeftAlone("someone changed it during the export, so run the export again")
        await self._remote.api.send("PATCH", path, fields)

    async def _wait_to_write(self, body: str) -> None:
        if len(body) > _LONGEST_BODY:
            raise LeftAlone(f"its text would pass GitHub's {_LONGEST_BODY:,} characters")
        if self._writes >= self._allowed:
            raise HourlyLimit
        self._writes += 1
        if self._writes > _WRITES_WITHOUT_PAUSE:
            await asyncio.sleep(_PAUSE_SECONDS)


@asynccontextmanager
async def tracker_of(remote: Remote) -> AsyncIterator[Tracker]:
    """One at a time for each repository, or two exports would both find an issue missing."""
    async with _in_use.setdefault(remote.repository.id, asyncio.Lock()):
        yield Tracker(remote, await _list_tickets(remote))


async def _list_tickets(remote: Remote) -> dict[str, Ticket]:
    """Anyone can paste a marker, so only our own issues count. They come newest first."""
    listing = remote.api.pages(f"{remote.path}/issues", state="all", creator=remote.bot.login)
    tickets = [Ticket.model_validate(each) async for each in listing]
    return {ticket.requirement: ticket for ticket in tickets if ticket.requirement}
