"""Which playbooks can run, read from the files alone, and in what order."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from bot.engine.config import Config
from bot.engine.config_file import unknown
from bot.engine.playbook import NOTES, Playbook
from bot.engine.refusal import Refusal
from families.document import Document
from families.specification import Specification


@dataclass(frozen=True)
class Row:
    playbook: Playbook
    state: Literal["landed", "ready", "blocked"]
    missing: tuple[str, ...] = ()  # families to draft first
    unreadable: tuple[str, ...] = ()  # files to repair first

    @property
    def blocked_on(self) -> tuple[str, ...]:
        return *self.missing, *(f"{path} (unreadable)" for path in self.unreadable)


@dataclass(frozen=True)
class Step:
    """It starts once the steps in `waits_for` have ended, unless one that it `needs` failed."""

    playbook: Playbook
    waits_for: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()


def board(config: Config, spec: Specification) -> tuple[Row, ...]:
    return tuple(_row(playbook, spec) for playbook in config.playbooks.values())


def find_playbook(config: Config, name: str) -> Playbook:
    if playbook := config.playbooks.get(name.lower()):
        return playbook
    raise Refusal(f"There is {unknown('playbook', name, ['all', *config.playbooks])}")


def plan(config: Config, spec: Specification, name: str, *, fresh: bool = False) -> list[Step]:
    """The steps of `generate NAME`, in landing order. Refuses unless all of them could run."""
    steps: list[Step] = []
    for playbook_name in config.all if name.lower() == "all" else [name]:
        playbook = find_playbook(config, playbook_name)
        earlier = [step.playbook for step in steps]
        coming = {family for other in earlier for family in other.outputs}
        require_ready(playbook, spec, fresh=fresh, coming=coming)
        waits_for = _writers(earlier, playbook.reads.union(playbook.context_review))
        steps.append(Step(playbook, waits_for, needs=_writers(earlier, playbook.requires)))
    return steps


def require_ready(
    playbook: Playbook, spec: Specification, *, fresh: bool, coming: Collection[str] = ()
) -> None:
    """Refuse unless the playbook can run once earlier steps have written the families `coming`."""
    required = [family for family in playbook.requires if family not in coming]
    if missing := _missing(spec, required):
        raise Refusal(
            f"The {playbook.name} playbook is blocked: it needs {' and '.join(missing)}. "
            f"Run `generate {missing[0]}` first, or `generate all`."
        )
    edited = [family for family in playbook.writes if not (fresh and family in playbook.outputs)]
    if broken := _unreadable(spec, [*required, *edited]):
        first = broken[0]
        restart = f", or replace it with `generate {first.family} --fresh`"
        raise Refusal(
            f"The {playbook.name} playbook is blocked: {first.path} cannot be read. "
            f"Correct it{'' if first.family in NOTES else restart}.",
            [finding for document in broken for finding in document.findings],
        )


def _row(playbook: Playbook, spec: Specification) -> Row:
    unreadable = tuple(d.path for d in _unreadable(spec, [*playbook.requires, *playbook.writes]))
    if not unreadable and not _missing(spec, playbook.outputs):
        return Row(playbook, "landed")
    missing = _missing(spec, playbook.requires)
    return Row(playbook, "blocked" if missing or unreadable else "ready", missing, unreadable)


def _writers(playbooks: Iterable[Playbook], families: Collection[str]) -> tuple[str, ...]:
    return tuple(p.name for p in playbooks if any(output in families for output in p.outputs))


def _missing(spec: Specification, families: Iterable[str]) -> tuple[str, ...]:
    return tuple(family for family in families if family not in spec.documents)


def _unreadable(spec: Specification, families: Iterable[str]) -> list[Document]:
    present = [spec.documents[f] for f in dict.fromkeys(families) if f in spec.documents]
    return [document for document in present if document.value is None]
