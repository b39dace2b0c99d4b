"""What a model's import of free-form documents answers for: every requirement quotes one."""

from collections.abc import Mapping

from bot.engine.importing.outline import Passage, passages_outside, read_outline
from bot.engine.importing.quotes import Quotable
from bot.engine.importing.updating import LINKS, Update, requirements_by_id
from families.findings import Finding
from families.requirements import Requirement, Requirements
from families.specification import Specification


class Quoting:
    """`documents` holds text by path, and `before` is the specification that the model is shown."""

    def __init__(self, documents: Mapping[str, str], before: Specification) -> None:
        self._documents = documents
        self._quotable = {path: Quotable(text) for path, text in documents.items()}
        self._before = before
        self._old = requirements_by_id(before)
        self._file = before.path_of(Requirements.family)

    def check(self, drafted: Specification) -> list[Finding]:
        written = self._written(drafted)
        quoted = {written.get(id, old).quote: id for id, old in self._old.items()}
        return [
            Finding("bad-quote", "invalid", self._file, drafted.locate(id)[1], id, "quote", fault)
            for id, requirement in written.items()
            if (fault := self._fault(requirement, quoted))
        ]

    def settle(self, drafted: Specification) -> Update:
        """The draft's own requirements, with their origins. All others stay as they were."""
        update = Update(drafted.changed({self._file: self._before.files.get(self._file)}))
        written = {id: self._settled(each) for id, each in self._written(drafted).items()}
        update.requirements = [written.pop(each.id, each) for each in update.requirements]
        update.requirements += written.values()
        update.retire(
            each
            for each in update.requirements
            if each.origin in self._documents and each.quote and not self._origin(each)
        )
        return update

    def left(self, path: str, spec: Specification) -> list[Passage]:
        """The parts of a document that no requirement quotes."""
        quotes = (each.quote for each in requirements_by_id(spec).values() if each.quote)
        quoted = {line for quote in quotes for line in self._quotable[path].find(quote)}
        return list(passages_outside(quoted, read_outline(self._documents[path])))

    def _written(self, drafted: Specification) -> dict[str, Requirement]:
        """What the draft adds, and its changes to what came from these documents before."""
        return {
            id: new
            for id, new in requirements_by_id(drafted).items()
            if not (old := self._old.get(id)) or (old != new and old.origin in self._documents)
        }

    def _fault(self, requirement: Requirement, quoted: Mapping[str, str]) -> str | None:
        if not self._origin(requirement):
            return (
                f'no document has the passage "{requirement.quote}"; copy one whole sentence or '
                "more, word for word, or remove the requirement"
            )
        if requirement.id not in self._old and (earlier := quoted.get(requirement.quote)):
            return f'"{earlier}" already quotes this passage; revise that one, and remove this'
        return None

    def _settled(self, new: Requirement) -> Requirement:
        """A model that forgets to repeat a link or a criterion does not remove it."""
        values: dict[str, object] = {}
        if old := self._old.get(new.id):
            values = {name: value for name, value in old if not getattr(new, name)}
            values["criteria"] = (
                *{each.id: each for each in old.criteria + new.criteria}.values(),
            )
            for name in LINKS:
                values[name] = tuple(dict.fromkeys(getattr(old, name) + getattr(new, name)))
        return new.model_copy(update=values | {"origin": self._origin(new)})

    def _origin(self, requirement: Requirement) -> str | None:
        paths = sorted(self._quotable, key=lambda path: path != requirement.origin)
        return next((path for path in paths if self._quotable[path].find(requirement.quote)), None)
