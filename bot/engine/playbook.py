"""A playbook: what one run reads, what it writes, and how the result is judged."""

from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath

from families.reading import read_record
from families.registry import FAMILIES
from families.schema import Record
from families.values import Strings

NOTES = ("decisions", "questions")
"""The families that every playbook may add to, in the same answer as its output."""

SOURCES = ("intent", *FAMILIES, "coherence", "discussion", "documents")
"""What a playbook can name as context, in the order in which a model reads it."""


class Criterion(Record):
    """One question for the judge, and what each verdict on it looks like."""

    id: str
    question: str = ""
    pass_when: str = ""
    concern_when: str = ""
    indeterminate_when: str = ""
    gap_when: str = ""


class Playbook(Record):
    name: str = ""
    summary: str = ""
    requires: Strings = ()
    context: Strings = ()
    context_review: Strings = ()  # what a review of the context may add; empty means no review
    outputs: Strings = ()
    research: str = ""  # what to search the web for, where the repository allows it
    instructions: str = ""
    criteria: tuple[Criterion, ...] = ()

    @property
    def writes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.outputs, *NOTES)))

    @property
    def reads(self) -> frozenset[str]:
        return frozenset((*self.requires, *self.context, *self.writes))


@cache
def packaged_playbook(path: str) -> Playbook:
    """Read a playbook that ships in `bot/playbooks/`."""
    playbook, findings, _ = read_record(Playbook, path, packaged_text(path).encode())
    if playbook is None:
        raise ValueError(f"{path} is damaged: {findings[0]}")
    return playbook.model_copy(update={"name": PurePosixPath(path).stem})


def import_playbook() -> Playbook:
    """What `import` runs on a free-form document. `generate` does not offer it."""
    return packaged_playbook("importing/import.yaml")


def built_in_playbooks() -> dict[str, Playbook]:
    names = [entry.name for entry in files("bot.playbooks").iterdir()]
    playbooks = [packaged_playbook(name) for name in sorted(names) if name.endswith(".yaml")]
    playbooks.sort(key=lambda playbook: (len(playbook.outputs), SOURCES.index(playbook.outputs[0])))
    return {playbook.name: playbook for playbook in playbooks}


@cache
def packaged_text(path: str) -> str:
    return files("bot.playbooks").joinpath(path).read_text(encoding="utf-8")
