"""One repository on GitHub: its people, pull requests and comments."""

from collections.abc import Callable
from typing import Literal
from urllib.parse import quote

from bot.adapters.github.api import Api, GitHubError, Json
from bot.adapters.github.app import Bot
from bot.adapters.github.models import Comment, PullRequest, Repository
from bot.engine.refusal import Refusal

CommentKind = Literal["issues", "pulls"]  # in the conversation, or in a review thread


def marker(*words: object) -> str:
    """A hidden first line by which we recognise something we posted."""
    return f"<!-- drafthand {' '.join(quote(str(word), safe='') for word in words)} -->\n"


class Remote:
    def __init__(self, api: Api, repository: Repository, bot: Bot, *, resumed: bool) -> None:
        """`resumed` means that an interrupted try at this job may have posted things already."""
        self.api = api
        self.repository = repository
        self.bot = bot
        self.path = f"/repos/{repository.full_name}"
        self._resumed = resumed
        self._writers: dict[str, bool] = {}

    async def may_write(self, login: str) -> bool:
        if login not in self._writers:
            try:
                answer = await self.api.get(f"{self.path}/collaborators/{quote(login)}/permission")
            except GitHubError as error:
                if error.status != 404:
                    raise
                answer = {}
            self._writers[login] = answer.get("permission") in ("admin", "write")
        return self._writers[login]

    async def pull(self, number: int) -> PullRequest:
        return PullRequest.model_validate(await self.api.get(f"{self.path}/pulls/{number}"))

    async def open_pulls(self) -> list[PullRequest]:
        pulls = self.api.pages(f"{self.path}/pulls", state="open")
        return [PullRequest.model_validate(pull) async for pull in pulls]

    async def open_pull_from(self, branch_prefix: str) -> PullRequest | None:
        for pull in await self.open_pulls():
            if pull.head.ref.startswith(branch_prefix) and not pull.from_fork:
                return pull
        return None

    async def create_pull(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        fields = {"head": branch, "base": base, "title": title, "body": body}
        try:
            pull = await self.create(
                "pulls", fields, lambda pull: pull["head"]["ref"] == branch, state="open"
            )
        except GitHubError as error:
            if error.status != 403:
                raise
            raise Refusal(
                f"Drafthand pushed `{branch}`, but may not open a pull request. Open one from that "
                "branch and go on there. To allow it, give the App write access to pull requests "
                "or, for the Action, see Settings → Actions → General."
            ) from error
        return PullRequest.model_validate(pull)

    async def comments(self, number: int) -> list[Comment]:
        comments = self.api.pages(f"{self.path}/issues/{number}/comments")
        return [Comment.model_validate(comment) async for comment in comments]

    async def find_comment(
        self, number: int, mark: str, kind: CommentKind = "issues"
    ) -> Comment | None:
        found = await self._find(f"{kind}/{number}/comments", self._marked(mark))
        return Comment.model_validate(found) if found else None

    async def comment(self, number: int, mark: str, text: str) -> Comment:
        return await self.post(f"issues/{number}/comments", mark, text)

    async def reply(self, number: int, thread: int, mark: str, text: str) -> Comment:
        comments = f"pulls/{number}/comments"
        return await self.post(f"{comments}/{thread}/replies", mark, text, listing=comments)

    async def edit(self, kind: CommentKind, comment: int, mark: str, text: str) -> None:
        await self.api.send(
            "PATCH", f"{self.path}/{kind}/comments/{comment}", {"body": mark + text}
        )

    async def post(
        self, path: str, mark: str, text: str, listing: str | None = None, **fields: Json
    ) -> Comment:
        """Post a comment or review once, however often the network or this process fails."""
        body = {"body": mark + text, **fields}
        return Comment.model_validate(await self.create(path, body, self._marked(mark), listing))

    async def create(
        self,
        path: str,
        fields: Json,
        is_it: Callable[[Json], bool],
        listing: str | None = None,
        **query: str | int,
    ) -> Json:
        """Create something once. When in doubt, `is_it` picks it out of the listing."""

        async def recover() -> Json | None:
            return await self._find(listing or path, is_it, **query)

        if self._resumed and (found := await recover()):
            return found
        return await self.api.create(f"{self.path}/{path}", fields, recover)

    async def _find(
        self, listing: str, is_it: Callable[[Json], bool], **query: str | int
    ) -> Json | None:
        async for entry in self.api.pages(f"{self.path}/{listing}", **query):
            if is_it(entry):
                return entry
        return None

    def _marked(self, mark: str) -> Callable[[Json], bool]:
        # Anyone can paste a marker, so the author counts too.
        def is_it(entry: Json) -> bool:
            comment = Comment.model_validate(entry)
            ours = comment.user is not None and comment.user.login == self.bot.login
            return ours and comment.body.startswith(mark.rstrip())

        return is_it
