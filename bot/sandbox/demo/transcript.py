"""A repository's conversations in a terminal, as they happen and with folded sections folded."""

import re
from textwrap import shorten

from rich.console import Console
from rich.markdown import Markdown
from rich.padding import Padding
from rich.text import Text

from bot.markup import ZERO_WIDTH_SPACE, printable
from bot.sandbox.github.records import Comment, Issue, Pull, Repository, Review, ReviewComment

_FOLD = re.compile(r"^<details><summary>(.*?)</summary>.*?^</details>", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"(?<!\\)\[((?:\\.|[^\]\\])*)\]\(http[^)]*\)")
_MARKER = re.compile(r"<!--.*?-->")


class Transcript:
    def __init__(self, repo: Repository, console: Console) -> None:
        self._repo = repo
        self._console = console
        self._seen: set[object] = set()

    def catch_up(self) -> None:
        """Print whatever has happened since the last call."""
        for issue in self._repo.issues.values():
            if self._is_new(issue):
                self._opening(issue)
            for post in _posts(issue):
                self._post(issue, post)
            if isinstance(issue, Pull):
                self._endings(issue)

    def _opening(self, issue: Issue) -> None:
        kind = "pull request" if isinstance(issue, Pull) else "issue"
        excerpt = (
            "" if isinstance(issue, Pull) else shorten(issue.body or "", 290, placeholder=" …")
        )
        self._say(issue.author, f"opened {kind} #{issue.number}: {issue.title}", excerpt)

    def _post(self, issue: Issue, post: Comment | Review) -> None:
        if not self._is_new(post):
            return
        if isinstance(post, ReviewComment):
            first = post.thread.comments[0]
            if self._is_new(first):
                where = f"{post.thread.path}:{post.thread.original_line}"
                self._say(first.author, f"in a thread on {where}", first.body)
            self._say(post.author, "replied", post.body)
        else:
            verb = "reviewed" if isinstance(post, Review) else "on"
            self._say(post.author, f"{verb} #{issue.number}", post.body)

    def _endings(self, pull: Pull) -> None:
        for thread in pull.threads:
            if thread.resolved_by and self._is_new(thread):
                self._say(thread.resolved_by, "resolved the thread")
        if pull.merged_by and self._is_new(pull.merge_commit_sha):
            self._say(pull.merged_by, f"merged #{pull.number}")

    def _is_new(self, thing: object) -> bool:
        new = thing not in self._seen
        self._seen.add(thing)
        return new

    def _say(self, author: str, deed: str, body: str = "") -> None:
        colour = "cyan" if author.endswith("[bot]") else "green"
        heading = Text.assemble((author, f"bold {colour}"), " ", (printable(deed), colour))
        if "\n" not in body and body.startswith("/"):
            self._console.print(heading + Text.assemble(": ", (body, "bold")), end="\n\n")
            return
        self._console.print(heading)
        if body:
            self._console.print(Padding(Markdown(_folded(body)), (0, 0, 0, 2), expand=False))
        self._console.print()


def _posts(issue: Issue) -> list[Comment | Review]:
    """In order. A thread is left until someone answers in it: the review has said the same."""
    posts: list[Comment | Review] = [*issue.comments]
    if isinstance(issue, Pull):
        posts += [review for review in issue.reviews if review.body]
        posts += [reply for thread in issue.threads for reply in thread.comments[1:]]
    return sorted(posts, key=lambda post: post.id)


def _folded(body: str) -> str:
    """Links go too, because the sandbox ends with the demo."""
    text = _FOLD.sub("▸\N{NO-BREAK SPACE}*\\1*", _MARKER.sub("", body)).replace("*\n\n▸", "*   ▸")
    return printable(_LINK.sub(r"\1", text)).replace(ZERO_WIDTH_SPACE, "")
