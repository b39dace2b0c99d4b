"""A check run, as a person reads it and presses its buttons."""

from bot.sandbox.github import checks
from bot.sandbox.github.records import CheckRun, Json
from bot.sandbox.people.stage import Stage


class Check:
    def __init__(self, stage: Stage, record: CheckRun) -> None:
        self.record = record
        self.name = record.name
        self._stage = stage

    def __repr__(self) -> str:
        return f"<{self.name} {self.conclusion or self.status}: {self.title}>"

    @property
    def status(self) -> str:
        return self.record.status

    @property
    def conclusion(self) -> str | None:
        return self.record.conclusion

    @property
    def title(self) -> str:
        return self.record.title or ""

    @property
    def summary(self) -> str:
        return self.record.summary or ""

    @property
    def annotations(self) -> list[Json]:
        return self.record.annotations

    @property
    def buttons(self) -> list[str]:
        """Their identifiers."""
        return [action["identifier"] for action in self.record.actions]

    def press(self, identifier: str, *, by: str = "lead", wait: bool = True) -> None:
        with self._stage.action(wait) as repo:
            checks.press(repo, self.record, identifier, by)

    def rerun(self, *, by: str = "lead", wait: bool = True) -> None:
        with self._stage.action(wait) as repo:
            checks.announce(repo, self.record, "rerequested", by)

    def rerun_all(self, *, by: str = "lead", wait: bool = True) -> None:
        """Press "Re-run all checks", which speaks of the suite and not of the run."""
        with self._stage.action(wait) as repo:
            checks.rerun_suite(repo, self.record, by)
