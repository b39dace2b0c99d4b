"""Reviews, and the threads they open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from bot.adapters.github.api import GitHubError, Json
from bot.adapters.github.models import Comment, PullRequest
from bot.adapters.github.remote import Remote, marker

_THREADS = """
query Threads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes {
        id isResolved path line diffSide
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


@dataclass(frozen=True)
class Thread:
    id: str
    resolved: bool
    path: str
    line: int | None
    """Where it is in the head's file; None if that line is gone."""
    hunk: str
    topic: Topic | None
    """None when someone else opened it."""
    remarks: tuple[Remark, ...]


@dataclass(frozen=True)
class NewThread:
    path: str
    line: int
    body: str


async def post_review(
    remote: Remote, number: int, commit: str, mark: str, text: str, threads: Sequence[NewThread]
) -> Comment:
    path = f"pulls/{number}/reviews"
    comments = [{**vars(thread), "side": "RIGHT"} for thread in threads]
    try:
        return await remote.post(
            path, mark, text, event="COMMENT", commit_id=commit, comments=comments
        )
    except GitHubError as error:
        if error.status != 422:
            raise
    # A line or the commit has left the diff, and GitHub will not say which. The body says it all.
    return await remote.post(path, mark, text, event="COMMENT")


async def read_threads(remote: Remote, pull: PullRequest) -> list[Thread]:
    owner, name = remote.repository.full_name.split("/")
    threads: list[Thread] = []
    more, after = pull.review_comments != 0, None
    while more:
        data = await remote.api.graphql(
            _THREADS, owner=owner, name=name, number=pull.number, after=after
        )
        page = data["repository"]["pullRequest"]["reviewThreads"]
        threads += [_thread(remote, node) for node in page["nodes"] if node["comments"]["nodes"]]
        more, after = page["pageInfo"]["hasNextPage"], page["pageInfo"]["endCursor"]
    return threads


async def resolve_thread(remote: Remote, thread: str) -> None:
    await remote.api.graphql(_RESOLVE, threadId=thread)


def _thread(remote: Remote, node: Json) -> Thread:
    comments = node["comments"]["nodes"]
    remarks = tuple(map(_remark, comments))
    marked = re.match(r"<!-- drafthand thread (\S*) (\S*) (\S*) -->", remarks[0].body)
    ours = remarks[0].author == remote.bot.login
    return Thread(
        id=node["id"],
        resolved=node["isResolved"],
        path=node["path"],
        line=node["line"] if node["diffSide"] == "RIGHT" else None,
        hunk=comments[0]["diffHunk"],
        topic=Topic(*map(unquote, marked.groups())) if marked and ours else None,
        remarks=remarks,
    )


def _remark(node: Json) -> Remark:
    author = node["author"] or {"__typename": "User", "login": "ghost"}
    from_bot = author["__typename"] == "Bot"
    login = author["login"] + "[bot]" * from_bot  # GraphQL leaves the suffix off
    return Remark(int(node["fullDatabaseId"]), login, from_bot, node["body"])
