"""Reviews, and the threads they open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from bot.adapters.github.api import GitHubError, Json
from bot.adapters.github.models import Comment
from bot.adapters.github.remote import Remote, marker

_THREADS = """
query Threads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes {
        id isResolved resolvedBy { login } path line diffSide
        comments(first: 100) { nodes { fullDatabaseId body diffHunk author { __typename login } } }
      }
    }
  } }
}
"""
_RESOLVE = """
mutation Resolve($threadId: ID!) {
  resolveReviewThread(input: {threadId: $threadId}) { thread { id } }
}
"""
_UNRESOLVE = """
mutation Unresolve($threadId: ID!) {
  unresolveReviewThread(input: {threadId: $threadId}) { thread { id } }
}
"""


@dataclass(frozen=True)
class Topic:
    """What one of our threads is about. There is never a second thread on the same."""

    playbook: str
    criterion: str
    item: str

    @classmethod
    def question(cls, item: str) -> "Topic":
        return cls("", "question", item)

    @property
    def is_question(self) -> bool:
        return not self.playbook

    @property
    def marker(self) -> str:
        return marker("thread", self.playbook, self.criterion, self.item)


@dataclass(frozen=True)
class Remark:
    id: int
    author: str
    from_bot: bool
    body: str

    def __str__(self) -> str:
        return f"{self.author}: {self.body}"


@dataclass(frozen=True)
class Thread:
    id: str
    resolved: bool
    resolved_by_us: bool
    path: str
    line: int | None
    """Where it is in the head's file; None if that line is gone."""
    hunk: str
    topic: Topic | None
    """None when someone else opened it."""
    remarks: tuple[Remark, ...]
    version: str
    """A digest of its item, as that was when we last stated the topic."""


@dataclass(frozen=True)
class NewThread:
    path: str
    line: int
    body: str


async def post_review(
    remote: Remote, number: int, mark: str, text: str, **placement: Json
) -> Comment:
    return await remote.post(f"pulls/{number}/reviews", mark, text, event="COMMENT", **placement)


async def place_review(
    remote: Remote, number: int, mark: str, text: str, commit: str, threads: Sequence[NewThread]
) -> Comment | None:
    """None if the commit or a line is not in the pull request. GitHub will not say which."""
    comments = [{**vars(thread), "side": "RIGHT"} for thread in threads]
    try:
        return await post_review(remote, number, mark, text, commit_id=commit, comments=comments)
    except GitHubError as error:
        if error.status != 422:
            raise
        return None


async def read_threads(remote: Remote, number: int) -> list[Thread]:
    owner, name = remote.repository.full_name.split("/")
    threads: list[Thread] = []
    more, after = True, None
    while more:
        data = await remote.api.graphql(
            _THREADS, owner=owner, name=name, number=number, after=after
        )
        page = data["repository"]["pullRequest"]["reviewThreads"]
        threads += [_thread(remote, node) for node in page["nodes"] if node["comments"]["nodes"]]
        more, after = page["pageInfo"]["hasNextPage"], page["pageInfo"]["endCursor"]
    return threads


async def resolve_thread(remote: Remote, thread: str) -> None:
    await remote.api.graphql(_RESOLVE, threadId=thread)


async def unresolve_thread(remote: Remote, thread: str) -> None:
    await remote.api.graphql(_UNRESOLVE, threadId=thread)


def _thread(remote: Remote, node: Json) -> Thread:
    comments = node["comments"]["nodes"]
    remarks = tuple(map(_remark, comments))
    marked = re.match(r"<!-- drafthand thread (\S*) (\S*) (\S*) -->", remarks[0].body)
    ours = remarks[0].author == remote.bot.login
    said = "".join(remark.body for remark in remarks if remark.author == remote.bot.login)
    resolver = node["resolvedBy"] and node["resolvedBy"]["login"]
    return Thread(
        id=node["id"],
        resolved=node["isResolved"],
        resolved_by_us=resolver in (remote.bot.login, remote.bot.login.removesuffix("[bot]")),
        path=node["path"],
        line=node["line"] if node["diffSide"] == "RIGHT" else None,
        hunk=comments[0]["diffHunk"],
        topic=Topic(*map(unquote, marked.groups())) if marked and ours else None,
        remarks=remarks,
        version=["", *re.findall(r"<!-- drafthand version (\w+) -->", said)][-1],
    )


def _remark(node: Json) -> Remark:
    author = node["author"] or {"__typename": "User", "login": "ghost"}
    from_bot = author["__typename"] == "Bot"
    login = author["login"] + "[bot]" * from_bot  # GraphQL leaves the suffix off
    return Remark(int(node["fullDatabaseId"]), login, from_bot, node["body"])
