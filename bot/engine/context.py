"""What a run is given, and the material that each named source of context yields."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from bot.engine.config import Config
from bot.engine.material import family_text, report_text
from families.coherence import check
from families.registry import FAMILIES
from families.specification import Specification

MAX_BACKGROUND_BYTES = 200_000


class Sources(Protocol):
    """The context that lives outside the specification. Awaited only if a playbook names it."""

    async def discussion(self) -> str: ...

    async def documents(self) -> Mapping[str, str]:
        """Text by path, most useful first."""


@dataclass(frozen=True)
class Assignment:
    guidance: str
    today: date
    fresh: bool
    config: Config
    sources: Sources
    task: str = ""  # a command's own instructions
    material: Mapping[str, str] = field(default_factory=dict)  # the data they refer to, by name


@dataclass(frozen=True)
class Context:
    """Text by name, and a sentence for each thing that was wanted but could not be included."""

    material: Mapping[str, str] = field(default_factory=dict)
    omissions: tuple[str, ...] = ()

    def __or__(self, other: "Context") -> "Context":
        return Context({**self.material, **other.material}, (*self.omissions, *other.omissions))


def from_specification(names: Collection[str], spec: Specification, today: date) -> Context:
    material = {}
    omissions = []
    if "intent" in names and (intent := (spec.intent or "").strip()):
        material["intent"] = intent
    documents = [spec.documents[f] for f in FAMILIES if f in names and f in spec.documents]
    for document in documents:
        if document.value is None:
            omissions.append(f"{document.path} was left out, because it cannot be read.")
        else:
            material[document.family] = family_text(document.value)
    if "coherence" in names:
        paths = {document.path for document in documents}
        material["computed evidence"] = report_text(check(spec, today=today), paths)
    return Context(material, tuple(omissions))


async def from_outside(names: Collection[str], sources: Sources) -> Context:
    """Background reading. What does not fit is left out whole, and named."""
    wanted = {}
    if "discussion" in names:
        wanted["discussion"] = await sources.discussion()
    if "documents" in names:
        wanted |= {f"document {path}": text for path, text in (await sources.documents()).items()}
    material = {}
    too_long = []
    room = MAX_BACKGROUND_BYTES
    for name, text in wanted.items():
        if (size := len(text.encode())) > room:
            too_long.append(name)
        elif text.strip():
            material[name] = text
            room -= size
    omission = f"Left out, to stay within {MAX_BACKGROUND_BYTES:,} bytes: {', '.join(too_long)}."
    return Context(material, (omission,) if too_long else ())
