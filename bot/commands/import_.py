"""`import`: bring existing documents in as requirements, in one run."""

import asyncio
import os
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.review import Review, review
from bot.commands.run import land_draft
from bot.engine.drafting import Draft, draft
from bot.engine.importing.outline import Passage
from bot.engine.importing.paths import is_plain, repository_path
from bot.engine.importing.quoting import Quoting
from bot.engine.importing.sources import SUFFIXES, Sources, sort_sources
from bot.engine.importing.updating import Update
from bot.engine.planning import require_ready
from bot.engine.playbook import import_playbook
from bot.engine.refusal import Refusal
from bot.engine.trace import Trace
from bot.pages.derived import is_derived
from families.specification import Changes, Specification


@dataclass(frozen=True)
class Source:
    path: str
    by_model: bool
    requirements: int
    stories: int
    """User stories become requirements too, and are counted apart."""
    left: Sequence[Passage]


@dataclass(frozen=True)
class Skipped:
    path: str
    reason: str


@dataclass(frozen=True)
class Imported(Review):
    sources: Sequence[Source]
    skipped: Sequence[Skipped]
    kept: Sequence[str]
    """The ids of requirements that are gone from their source, but that someone has built on."""


@dataclass(frozen=True)
class _Stage:
    """Where converting, or the model's turn, leaves things."""

    spec: Specification
    sources: Sequence[Source] = ()
    kept: Sequence[str] = ()
    trace: Trace = field(default_factory=Trace)
    failure: str | None = None


async def run(host: Host, arguments: Arguments) -> Imported:
    paths = [_path(host, typed) for typed in arguments.values()]
    if not paths:
        raise Refusal("Name the files or folders to import, as in `import specs docs/prd.md`.")
    await host.workspace.require_writable()
    playbook, base = import_playbook(), host.workspace.spec
    require_ready(playbook, base, fresh=False)
    sources = await _read(host, paths)
    converted = await _convert(host, sources)
    quoted = await _quote(host, sources.documents, converted.spec)

    changes = {} if quoted.failure else _changes(base, quoted.spec)
    drafted = Draft(playbook, base, changes, quoted.failure, quoted.trace)
    landed = await land_draft(host, drafted, verb="Import")
    judged = [playbook] if landed.state == "landed" and sources.documents else []
    reviewed = await review(host, [landed], judged, host.assignment())
    return Imported(
        **vars(reviewed),
        sources=[*converted.sources, *quoted.sources],
        skipped=[Skipped(*each) for each in sources.skipped.items()],
        kept=[*converted.kept, *quoted.kept],
    )


def _path(host: Host, typed: str) -> str:
    """In a comment, a path starts at the repository's top. In a terminal, where one stands."""
    if host.conversation:
        return repository_path(typed, repository=host.conversation.remote.repository.full_name)
    here, root = Path.cwd(), host.workspace.git.path
    if Path(typed).is_absolute():
        typed = os.path.relpath(Path(typed).resolve(), here)
    return repository_path(typed, here=here.relative_to(root).as_posix())


async def _read(host: Host, paths: Sequence[str]) -> Sources:
    folder = host.workspace.spec.folder
    files = await host.workspace.read(paths, SUFFIXES)
    originals = {path: text for path, text in files.items() if not is_derived(path, folder, text)}
    ignored = await host.workspace.ignored([*paths, *originals])
    return await asyncio.to_thread(sort_sources, paths, originals, ignored)


async def _convert(host: Host, sources: Sources) -> _Stage:
    update = Update(host.workspace.spec)
    origins = {each.origin for each in update.requirements} - sources.converted.keys()
    vanished = await _vanished(host, origins) if sources.converted else set()

    def take_all() -> Specification:
        for path, found in sources.converted.items():
            update.take(path, found.requirements, vanished)
        return update.result()

    read = [
        Source(path, False, len(found.requirements) - found.stories, found.stories, found.left)
        for path, found in sources.converted.items()
    ]
    return _Stage(await asyncio.to_thread(take_all), read, update.kept)


async def _vanished(host: Host, origins: Set[str]) -> Set[str]:
    """An origin may have been typed by hand, and be anything."""
    paths = {origin for origin in origins if is_plain(origin)}
    return paths - (await host.workspace.read(paths, SUFFIXES)).keys() if paths else paths


async def _quote(host: Host, documents: Mapping[str, str], spec: Specification) -> _Stage:
    if not documents:
        return _Stage(spec)
    quoting = Quoting(documents, spec)
    assignment = replace(
        host.assignment(),
        task="Import the documents in the material.",
        material={f"document {path}": text for path, text in documents.items()},
    )
    drafted = await draft(
        import_playbook(),
        spec,
        assignment,
        host.model,
        host.progress,
        quotes=True,
        check=quoting.check,
    )
    update = quoting.settle(spec.changed(drafted.changes))
    after = update.result()
    origins = Counter(each.origin for each in update.requirements)
    read = [Source(path, True, origins[path], 0, quoting.left(path, after)) for path in documents]
    return _Stage(after, read, update.kept, drafted.trace, drafted.failure)


def _changes(base: Specification, spec: Specification) -> Changes:
    return {path: text for path, text in spec.files.items() if text != base.files.get(path)}
