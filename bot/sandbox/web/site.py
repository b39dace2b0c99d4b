"""One repository's pages, at the addresses that GitHub would give them."""

import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from bot.sandbox.github.diffs import hunks_by_path
from bot.sandbox.github.errors import Refusal, not_found
from bot.sandbox.github.git import GitError
from bot.sandbox.people.issue import Issue
from bot.sandbox.people.pull_request import PullRequest
from bot.sandbox.people.repository import Repository
from bot.sandbox.service import PACKAGE_ROOT
from bot.sandbox.web.actions import perform
from bot.sandbox.web.markdown import to_html

MERMAID = "node_modules/mermaid/dist/mermaid.min.js"
# Nothing is loaded from elsewhere, no text can run, and no other site can frame the buttons.
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


class Site:
    def __init__(
        self, repo: Repository, folder: str, notice: str, busy: Callable[[], bool]
    ) -> None:
        self._repo = repo
        self._git = repo.record.git
        self._busy = busy
        self._home = f"/{repo.full_name}"
        self._templates = Environment(
            loader=PackageLoader("bot.sandbox.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters["markdown"] = to_html
        self._templates.globals.update(repo=repo, home=self._home, folder=folder, notice=notice)
        conversation = f"{self._home}/{{kind}}/{{number:int}}"
        self.application = Starlette(
            routes=[
                Route("/", self._newest),
                Route(f"{self._home}/blob/{{revision}}/{{path:path}}", self._file),
                Route(f"{self._home}/commit/{{revision}}", self._changes),
                Route(f"{self._home}/compare/{{revision}}", self._changes),
                Route(conversation, self._conversation),
                Route(conversation, self._submit, methods=["POST"]),
                Route("/mermaid.js", _mermaid),
                Mount("/static", StaticFiles(packages=[("bot.sandbox.web", "static")])),
            ],
            exception_handlers={Refusal: self._refused, GitError: self._refused},
        )

    def _newest(self, request: Request) -> Response:
        busy = self._busy()
        if pulls := self._repo.pull_requests:
            return RedirectResponse(f"{self._home}/pull/{pulls[-1].number}")
        return self._page("conversation", place=self._repo.issues[0], pull=None, busy=busy)

    def _conversation(self, request: Request) -> Response:
        busy = self._busy()  # asked first, so that a page which is not busy is not stale either
        with self._repo.record.lock:
            place = self._place(request)
            if not isinstance(place, PullRequest):
                return self._page("conversation", place=place, pull=None, busy=busy)
            diff = hunks_by_path(self._git, f"{place.record.base_sha}...{place.head}", 3)
            return self._page("conversation", place=place, pull=place, diff=diff, busy=busy)

    async def _submit(self, request: Request) -> Response:
        """With a live model, a comment costs money, so no other site may post one."""
        if request.headers.get("origin") != f"http://{request.url.netloc}":
            raise Refusal(403, "This form can be sent only from the sandbox's own page")
        body = (await request.body()).decode(errors="replace")
        part = await run_in_threadpool(lambda: perform(dict(parse_qsl(body)), self._place(request)))
        return RedirectResponse(f"{request.url.path}#{part}", 303)

    def _file(self, request: Request) -> Response:
        revision, path = _revision(request), request.path_params["path"]
        paths = self._git.paths(revision)
        if f"{path}/README.md" in paths:
            return RedirectResponse(f"{request.url.path}/README.md")
        if path not in paths:
            raise not_found()
        return self._page("file", path=path, text=self._git.read(revision, path))

    def _changes(self, request: Request) -> Response:
        revision = _revision(request)
        revisions = revision if ".." in revision else f"{revision}^..{revision}"
        commits, diff = self._git.log(revisions), hunks_by_path(self._git, revisions, 3)
        return self._page("changes", commits=commits, diff=diff)

    def _refused(self, request: Request, error: Exception) -> Response:
        refusal = error if isinstance(error, Refusal) else not_found()
        return self._page("refused", refusal.status, refusal=refusal)

    def _place(self, request: Request) -> Issue | PullRequest:
        places: list[Issue | PullRequest] = [*self._repo.issues, *self._repo.pull_requests]
        for place in places:
            if place.number == request.path_params["number"]:
                return place
        raise not_found()

    def _page(self, name: str, status: int = 200, **values: object) -> Response:
        html = self._templates.get_template(f"{name}.html").render(values)
        return HTMLResponse(html, status, {"Content-Security-Policy": POLICY})


def _revision(request: Request) -> str:
    revision: str = request.path_params["revision"]
    if not re.fullmatch(r"\w[\w.-]*", revision):  # git must not take it for an option
        raise not_found()
    return revision


def _mermaid(request: Request) -> Response:
    """Drafthand ships no copy. Without one, the page shows each diagram's source and says why."""
    for folder in (PACKAGE_ROOT, Path.cwd()):
        if (folder / MERMAID).is_file():
            return FileResponse(folder / MERMAID)
    return Response(status_code=404)
