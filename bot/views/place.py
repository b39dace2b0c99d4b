"""Where an outcome is shown, which decides how commands are spelt and whether things are links."""

from dataclasses import dataclass
from urllib.parse import quote

from markupsafe import Markup

from bot.markup import code, inline, link
from families.specification import Specification


@dataclass(frozen=True)
class Place:
    trigger: str
    url: str | None = None
    """The repository's page. None in a terminal."""
    head: str | None = None
    spec: Specification | None = None

    def command(self, *words: str) -> Markup:
        return code(" ".join((self.trigger, *words)))

    def commit(self, sha: str) -> Markup:
        return self._link(code(sha[:7]), f"commit/{sha}")

    def file(self, path: str, text: str | None = None, line: int | None = None) -> Markup:
        anchor = f"#L{line}" if line else ""
        return self._link(text or code(path), f"blob/{self.head or 'HEAD'}/{quote(path)}{anchor}")

    def line(self, path: str, line: int) -> Markup:
        name = path.rpartition("/")[2] if self.url else path
        return self.file(path, code(f"{name}:{line}"), line)

    def item(self, id: str, text: str = "") -> Markup:
        if not (self.url and self.spec and id in self.spec.entries):
            return Markup("{} ({})").format(inline(text), code(id)) if text else code(id)
        path, line = self.spec.locate(id)
        return self.file(path, text or code(id), line)

    def page(self, name: str, text: str) -> Markup | None:
        """A link to a file of the specification, if there is one to link to."""
        if self.url and self.spec and (path := f"{self.spec.folder}/{name}") in self.spec.files:
            return self.file(path, text)
        return None

    def _link(self, text: str, path: str) -> Markup:
        return link(text, f"{self.url}/{path}") if self.url else inline(text)
