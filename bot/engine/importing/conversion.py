"""spec-kit, Kiro and OpenSpec documents as requirements, word for word.

Real files mix the three forms, so one reader takes them all. Each item's id is only a suggestion
for now, and its alias is what the document calls it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bot.engine.importing import labels
from bot.engine.importing.definitions import caption, definitions, opens_criteria
from bot.engine.importing.labels import Label
from bot.engine.importing.outline import Block, Passage, passages_outside, read_outline, written
from families.requirements import Criterion, Requirement

_KINDS = {"FR": "functional", "RF": "functional", "NFR": "quality", "RNF": "quality"}


@dataclass(frozen=True)
class Conversion:
    requirements: Sequence[Requirement]
    stories: int
    """How many of them are spec-kit's user stories, which hold its scenarios and priorities."""
    left: Sequence[Passage]


def convert(text: str) -> Conversion:
    root = read_outline(text)
    defined = definitions(root)
    carried: set[int] = set()
    requirements, stories = [], 0
    for block, body in _bodies(root, defined):
        reader = _Reader(defined[block], defined)
        if requirement := reader.read(block, body):
            requirements.append(requirement)
            stories += defined[block].form == "story"
            carried.update(block.lines, *(each.lines for each in reader.taken))
    return Conversion(requirements, stories, list(passages_outside(carried, root)))


def _bodies(parent: Block, defined: dict[Block, Label]) -> Iterator[tuple[Block, list[Block]]]:
    """Each definition with the blocks that belong to it, which may follow it as well as nest."""
    for place, block in enumerate(parent.children, 1):
        if block in defined:
            later = (parent.children[at] for at in range(place, len(parent.children)))
            following = takewhile(lambda each: each not in defined, later)
            if block.level:
                yield block, [*block.children, *takewhile(opens_criteria, following)]
            elif block.kind == "paragraph" and parent.kind == "heading":
                yield block, list(_run_on(block, following))
            else:
                yield block, block.children
        yield from _bodies(block, defined)


def _run_on(paragraph: Block, following: Iterable[Block]) -> Iterator[Block]:
    """A paragraph's lists and criteria. One that is all bold acts as a heading."""
    is_title = paragraph.source == f"**{paragraph.text}**"
    for block in following:
        if block.level or not (is_title or block.kind == "item" or opens_criteria(block)):
            return
        yield block


class _Reader:
    """Sorts the blocks of one requirement into its fields, and remembers which it took."""

    def __init__(self, label: Label, defined: dict[Block, Label]) -> None:
        self.taken: list[Block] = []
        self._label = label
        self._defined = defined
        self._is_story = label.form in ("numbered", "story")
        self._statement: list[str] = []
        self._criteria: list[Criterion] = []
        self._rationale = ""
        self._priority: labels.Priority | None = None

    def read(self, block: Block, body: Sequence[Block]) -> Requirement | None:
        label = self._label
        note, noted = labels.split_priority(label.note)
        title, titled = labels.split_priority(label.rest)
        if not block.level:
            title = labels.unbracketed(note)
            words = label.rest
            if block.kind == "row":
                words, self._priority = labels.split_cells(words)
            self._statement.append(words)
        elif note:
            title = f"{note} {title}".strip()
        for opening, blocks in self._parts(body):
            self._sort(opening, blocks)
        statement = "\n".join(filter(None, self._statement))
        only_groups_others = block.level and any(b in self._defined for b in _below(body))
        if not statement and not self._criteria and (only_groups_others or not title):
            return None
        return Requirement(
            id=label.short,
            aliases=(label.name,),
            title=title if statement else "",
            statement=statement or title or label.name,
            kind=_KINDS.get(label.prefix),
            priority=noted or titled or self._priority,
            rationale=self._rationale,
            criteria=tuple(self._criteria),
        )

    def _parts(self, body: Sequence[Block]) -> Iterator[tuple[Block | None, list[Block]]]:
        """Each heading or caption with what it introduces, after whatever has neither."""
        opening: Block | None = None
        blocks: list[Block] = []
        for block in body:
            if block in self._defined:
                continue
            if caption(block)[0]:
                yield opening, blocks
                opening, blocks = block, [b for b in block.children if b not in self._defined]
            else:
                blocks.append(block)
        yield opening, blocks

    def _sort(self, opening: Block | None, blocks: list[Block]) -> None:
        if opening is None:
            self._describe(blocks)
            return
        name, rest = caption(opening)
        scenario = labels.names_a_scenario(name)
        if scenario or (opening.level and self._label.form == "named"):
            self._add_scenario(name[scenario.end() if scenario else 0 :], rest, blocks)
        elif labels.about_acceptance(name) or (self._is_story and _is_a_list(opening, blocks)):
            self._add_criterion(rest)
            self._add_criteria(blocks)
        elif labels.about_priority(name) and rest:
            if priority := labels.priority(rest):
                self._priority = priority
            else:
                self._rationale = f"{self._rationale} {rest}".strip()
            self._describe(blocks)
        elif not self._is_story:
            self._statement.append(opening.text)
            self._describe(blocks)
        elif labels.about_a_story(name) or self._is_first(opening):
            self._statement.append(rest if labels.about_a_story(name) else opening.text)
            self._describe(blocks)
        else:
            return
        self.taken.append(opening)

    def _is_first(self, opening: Block) -> bool:
        return not (opening.level or any(self._statement) or self._criteria)

    def _describe(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            if self._is_story and block.marker[:1].isdigit():
                self._add_criteria([block])
            else:
                self._statement.append(self._take([block]))

    def _add_criteria(self, blocks: Sequence[Block]) -> None:
        listed = any(block.kind == "item" for block in blocks)
        for opening, part in self._parts(blocks):
            if opening and labels.names_a_scenario(caption(opening)[0]):
                self._sort(opening, part)
                continue
            for block in part:
                if block.kind == "item" or not (listed or block.kind == "header"):
                    self.taken.append(block)
                    words = labels.without_marker(block.text, len(self._criteria) + 1)
                    self._add_criterion(f"{words}\n{self._take(block.children)}".strip())

    def _add_scenario(self, name: str, rest: str, steps: Sequence[Block]) -> None:
        lines = [name, rest, self._take(steps)]
        self._add_criterion("\n".join(filter(None, lines)), name)

    def _add_criterion(self, statement: str, name: str = "") -> None:
        if statement:
            number = len(self._criteria) + 1
            alias = name or f"{self._label.name.removeprefix('Requirement ')}.{number}"
            self._criteria.append(
                Criterion(id=f"ac-{number}", aliases=(alias,), statement=statement)
            )

    def _take(self, blocks: Sequence[Block]) -> str:
        own = [block for block in blocks if block not in self._defined and block.kind != "html"]
        self.taken += _below(own)
        return written(own)


def _below(blocks: Sequence[Block]) -> Iterator[Block]:
    return (each for block in blocks for each in block.walk())


def _is_a_list(opening: Block, blocks: Sequence[Block]) -> bool:
    """A numbered list under a bare heading holds criteria, whatever the heading's language."""
    return not caption(opening)[1] and any(block.marker[:1].isdigit() for block in blocks)
