"""A pull request, as a person reads it, pushes to it, reviews it and merges it."""

from collections.abc import Sequence

from bot.sandbox.github import pulls, reviews
from bot.sandbox.github.git import Commit, Files
from bot.sandbox.github.records import Pull, Review
from bot.sandbox.github.reviews import Remark
from bot.sandbox.people.check import Check
from bot.sandbox.people.issue import Conversation
from bot.sandbox.people.thread import Thread


class PullRequest(Conversation[Pull]):
    @property
    def branch(self) -> str:
        return self.record.branch

    @property
    def base(self) -> str:
        return self.record.base

    @property
    def head(self) -> str:
        return self.record.head_sha

    @property
    def merged(self) -> bool:
        return self.record.merged_by is not None

    @property
    def commits(self) -> list[Commit]:
        """Oldest first."""
        return self.record.commits

    @property
    def paths(self) -> list[str]:
        """Every file at the head."""
        return self._stage.repo.git.paths(self.head)

    @property
    def reviews(self) -> list[Review]:
        """Without the empty ones that GitHub wraps around replies and single comments."""
        return [
            review for review in self.record.reviews if review.body or review.event != "COMMENT"
        ]

    @property
    def threads(self) -> list[Thread]:
        return [Thread(self._stage, self.record, thread) for thread in self.record.threads]

    @property
    def checks(self) -> list[Check]:
        """The runs on the head commit, oldest first."""
        return self.checks_on(self.head)

    def checks_on(self, commit: str) -> list[Check]:
        runs = self._stage.repo.check_runs
        return [Check(self._stage, run) for run in runs if run.head_sha == commit]

    def read(self, path: str) -> str:
        return self._stage.repo.git.read(self.head, path)

    def push(
        self, files: Files, message: str = "Edit by hand", *, by: str = "lead", wait: bool = True
    ) -> str:
        with self._stage.action(wait):
            return pulls.push(
                self.record.head_repository, self.branch, self.head, files, message, by
            )

    def force_push(self, sha: str, *, by: str = "lead", wait: bool = True) -> None:
        self._update_ref([f"refs/heads/{self.branch}", sha], by, wait)

    def delete_branch(self, *, by: str = "lead", wait: bool = True) -> None:
        self._update_ref(["-d", f"refs/heads/{self.branch}"], by, wait)

    def update_branch(
        self, method: pulls.UpdateMethod = "merge", *, by: str = "lead", wait: bool = True
    ) -> None:
        """Press "Update branch", which merges the base in or rebases onto it."""
        with self._stage.action(wait) as repo:
            pulls.update_branch(repo, self.record, method, by)

    def review(
        self,
        body: str,
        remarks: Sequence[Remark] = (),
        *,
        event: str = "COMMENT",
        by: str = "lead",
        wait: bool = True,
    ) -> Review:
        with self._stage.action(wait) as repo:
            review = Review(by, body, event, self.head)
            reviews.submit(repo, self.record, review, remarks)
            return review

    def start_thread(
        self, path: str, line: int, text: str, *, by: str = "lead", wait: bool = True
    ) -> Thread:
        review = self.review("", [Remark(path=path, line=line, body=text)], by=by, wait=wait)
        return Thread(self._stage, self.record, review.comments[0].thread)

    def close(self, *, by: str = "lead", wait: bool = True) -> None:
        with self._stage.action(wait) as repo:
            pulls.set_state(repo, self.record, "closed", by)

    def reopen(self, *, by: str = "lead", wait: bool = True) -> None:
        with self._stage.action(wait) as repo:
            pulls.set_state(repo, self.record, "open", by)

    def merge(
        self, method: pulls.MergeMethod = "merge", *, by: str = "lead", wait: bool = True
    ) -> str:
        with self._stage.action(wait) as repo:
            return pulls.merge(repo, self.record, method, by)

    def enqueue(self, *, by: str = "lead", wait: bool = True) -> str:
        """Add it to a merge queue. Returns the commit that the queue wants checked."""
        with self._stage.action(wait) as repo:
            return pulls.enqueue(repo, self.record, by)

    def revert(self, *, by: str = "lead", wait: bool = True) -> "PullRequest":
        """Press GitHub's own Revert button, which fails if the same lines have changed since."""
        with self._stage.action(wait) as repo:
            return PullRequest(self._stage, pulls.revert(repo, self.record, by))

    def _update_ref(self, arguments: list[str], by: str, wait: bool) -> None:
        with self._stage.action(wait):
            self.record.head_repository.git.run("update-ref", *arguments)
            pulls.notice_push(self.record.head_repository, by)
