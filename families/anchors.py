"""Keeps each YAML alias meaning what it did when its anchor is edited, moved or removed."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from families.spelling import scalar

_ANCHOR = re.compile(r"&(?<![^\s\[{,]&)[\w-]")


def meanings(text: str) -> dict[str, str]:
    """What each anchor in a file stands for, in flow style."""
    return _Walk(text, {}).defined if _ANCHOR.search(text) else {}


def spell_out(text: str, meant: Mapping[str, str], *, even_if_sound: bool = False) -> str:
    """Replace the aliases in `meant` whose anchor is gone or now stands for something else."""
    if not meant:
        return text
    pieces, end = [], 0
    for alias, current in _Walk(text, meant).aliases:
        if alias.anchor in meant and (even_if_sound or current != meant[alias.anchor]):
            pieces += [text[end : alias.start_mark.index], meant[alias.anchor]]
            end = alias.end_mark.index
    return "".join(pieces) + text[end:]


class _Walk:
    """A file's anchors, and each alias with what its anchor stands for at that point."""

    def __init__(self, text: str, meant: Mapping[str, str]) -> None:
        self.defined: dict[str, str] = {}
        self.aliases: list[tuple[Any, str]] = []
        self._meant = meant
        self._events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                self._flow(event)

    def _flow(self, event: Any) -> str:
        name = event.anchor
        if isinstance(event, yaml.AliasEvent):
            current = self.defined.get(name, "")
            self.aliases.append((event, current))
            return self._meant.get(name, current)
        if isinstance(event, yaml.ScalarEvent):
            as_typed = not event.style and re.fullmatch(r"<<|~|-?\w[\w.-]*", event.value)
            text: str = event.value if as_typed else scalar(event.value, in_flow=True)
        elif isinstance(event, yaml.SequenceStartEvent):
            text = f"[{', '.join(self._children())}]"
        else:
            children = self._children()
            text = "{" + ", ".join(f"{key}: {next(children)}" for key in children) + "}"
        if name:
            self.defined[name] = text
        return text

    def _children(self) -> Iterator[str]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._flow(event)
