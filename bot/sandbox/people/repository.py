"""A repository, as a person reads it, pushes to it and administers it."""

from bot.sandbox.github import issues, pulls
from bot.sandbox.github.auth import ACTIONS_LOGIN, DEFAULT_PERMISSIONS, Token
from bot.sandbox.github.git import Commit, Files
from bot.sandbox.github.records import Pull
from bot.sandbox.people.issue import Issue
from bot.sandbox.people.pull_request import PullRequest
from bot.sandbox.people.stage import Stage


class Repository:
    def __init__(self, stage: Stage) -> None:
        self.record = stage.repo
        self.full_name = stage.repo.full_name
        self.default_branch = stage.repo.default_branch
        self.url = stage.repo.html_url
        self.clone_url = f"{self.url}.git"
        self.path = stage.repo.git.path
        """The bare repository on disk."""
        self._stage = stage

    @property
    def installation_id(self) -> int:
        return self._stage.github.app.installations[self.record.owner].id

    @property
    def branches(self) -> dict[str, str]:
        """Each branch's newest commit, by name."""
        return self.record.branches

    @property
    def commits(self) -> list[Commit]:
        """The default branch's, oldest first."""
        return self.record.git.log("HEAD")

    @property
    def paths(self) -> list[str]:
        """Every file on the default branch."""
        return self.record.git.paths("HEAD")

    @property
    def issues(self) -> list[Issue]:
        everything = list(self.record.issues.values())
        return [Issue(self._stage, each) for each in everything if not isinstance(each, Pull)]

    @property
    def pull_requests(self) -> list[PullRequest]:
        with self.record.lock:
            return [PullRequest(self._stage, pull) for pull in self.record.pulls]

    def read(self, path: str, revision: str = "HEAD") -> str:
        return self.record.git.read(revision, path)

    def push(
        self,
        files: Files,
        message: str = "Edit by hand",
        *,
        branch: str | None = None,
        by: str = "lead",
        wait: bool = True,
    ) -> str:
        """Commit to the default branch, or to another, which starts from it if it is new."""
        with self._stage.action(wait) as repo:
            start = repo.branches.get(self.default_branch)
            return pulls.push(repo, branch or self.default_branch, start, files, message, by)

    def open_issue(self, title: str, body: str = "", *, by: str = "lead") -> Issue:
        with self._stage.action(wait=False) as repo:
            return Issue(self._stage, issues.open_issue(repo, by, title, body))

    def open_pull_request(
        self,
        files: Files | None = None,
        *,
        title: str = "Work on the specification",
        body: str = "",
        branch: str | None = None,
        base: str | None = None,
        fork: bool = False,
        draft: bool = False,
        by: str | None = None,
        wait: bool = True,
    ) -> PullRequest:
        """Commit the files to a branch and propose it. Forks are a stranger's by default."""
        by = by or ("stranger" if fork else "lead")
        with self._stage.action(wait) as repo:
            source = self._stage.github.fork(repo, by) if fork else repo
            base, branch = base or self.default_branch, branch or f"topic-{len(repo.issues) + 1}"
            if files is not None or branch not in source.branches:
                pulls.push(source, branch, repo.branches[base], files or {}, title, by)
            pull = pulls.open_pull(repo, by, title, body, base, branch, source, draft)
            return PullRequest(self._stage, pull)

    def protect(self, branch: str) -> None:
        """Refuse the App's pushes to the branch."""
        self.record.protected.add(branch)

    def require_signatures(self, branch: str) -> None:
        """Accept from the App only the commits that it makes through the API."""
        self.record.signed_only.add(branch)

    def set_role(self, login: str, role: str | None) -> None:
        """Such as "maintain", "triage" or "none". With None, the permission API answers 404."""
        self.record.roles[login] = role

    def actions_token(self, *, read_only: bool = False) -> str:
        """A workflow's GITHUB_TOKEN: it acts as github-actions[bot] and starts no webhooks."""
        app = self._stage.github.app
        permissions = (
            dict.fromkeys(DEFAULT_PERMISSIONS, "read") if read_only else DEFAULT_PERMISSIONS
        )
        installation = app.installations[self.record.owner]
        return app.issue(Token(ACTIONS_LOGIN, installation, permissions, {self.record.id})).secret
