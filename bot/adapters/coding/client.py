"""Our side of the Agent Client Protocol: permission requests and file callbacks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from acp import RequestError, schema

from bot.adapters.coding.bounds import Bounds
from bot.adapters.coding.permissions import Permission

ToolCall = schema.ToolCallStart | schema.ToolCallProgress | schema.ToolCallUpdate


@dataclass
class _Declared:
    """A tool call arrives in parts, and its permission request may repeat none of them."""

    title: str = "An unnamed action"
    kind: str = "other"
    paths: list[str] = field(default_factory=list)


class Client:
    def __init__(self, root: Path, bounds: Bounds, progress: Callable[[str], None]) -> None:
        self.permissions: list[Permission] = []
        self._root = root
        self._bounds = bounds
        self._progress = progress
        self._calls: dict[str, _Declared] = {}

    async def session_update(self, update: object, **_: Any) -> None:
        if isinstance(update, ToolCall):
            self._note(update)
        if isinstance(update, schema.ToolCallStart):
            self._progress(update.title)

    async def request_permission(
        self, tool_call: schema.ToolCallUpdate, options: list[schema.PermissionOption], **_: Any
    ) -> schema.RequestPermissionResponse:
        """Never "always", which would let later calls go unasked."""
        call = self._note(tool_call)
        offered = {option.kind: option.option_id for option in options}
        # A command may give the folder that it runs in as its location.
        paths = [p for p in call.paths if call.kind != "execute" or self._shown(p) != "."]
        objection = self._objection(paths, writing=call.kind not in ("read", "search"))
        if not (objection or "allow_once" in offered):
            objection = "it could not be allowed just once"
        self._record(call.title, paths, objection)
        choice = offered.get("reject_once" if objection else "allow_once")
        return schema.RequestPermissionResponse(
            outcome=schema.DeniedOutcome(outcome="cancelled")
            if choice is None
            else schema.AllowedOutcome(outcome="selected", option_id=choice)
        )

    async def read_text_file(
        self, path: str, line: int | None = None, limit: int | None = None, **_: Any
    ) -> schema.ReadTextFileResponse:
        file = self._permit("Read a file", path, writing=False)
        try:
            lines = file.read_bytes().splitlines(keepends=True)[(line or 1) - 1 :][:limit]
            return schema.ReadTextFileResponse(content=b"".join(lines).decode())
        except FileNotFoundError as error:
            raise RequestError.resource_not_found(path) from error
        except (OSError, UnicodeError) as error:
            raise RequestError.internal_error({"details": str(error)}) from error

    async def write_text_file(
        self, path: str, content: str, **_: Any
    ) -> schema.WriteTextFileResponse:
        file = self._permit("Write a file", path, writing=True)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode())
        except (OSError, UnicodeError) as error:
            raise RequestError.internal_error({"details": str(error)}) from error
        return schema.WriteTextFileResponse()

    def _permit(self, request: str, path: str, *, writing: bool) -> Path:
        objection = self._objection([path], writing=writing)
        self._record(request, [path], objection)
        if objection:
            raise RequestError(RequestError.invalid_params().code, f"Denied {path}: {objection}")
        return (self._root / path).resolve()

    def _objection(self, paths: Iterable[str], *, writing: bool) -> str:
        objections = (self._bounds.objection(self._root, path, writing=writing) for path in paths)
        return next(filter(None, objections), "")

    def _record(self, request: str, paths: Iterable[str], objection: str) -> None:
        shown = tuple(dict.fromkeys(map(self._shown, paths)))
        self.permissions.append(Permission(request, shown, objection))

    def _shown(self, path: str) -> str:
        given = Path(path)
        return str(given.relative_to(self._root)) if given.is_relative_to(self._root) else path

    def _note(self, part: ToolCall) -> _Declared:
        if isinstance(part, schema.ToolCallStart):  # an id may be used again in a later turn
            self._calls.pop(part.tool_call_id, None)
        call = self._calls.setdefault(part.tool_call_id, _Declared())
        call.title, call.kind = part.title or call.title, part.kind or call.kind
        edits = [c for c in part.content or () if isinstance(c, schema.FileEditToolCallContent)]
        call.paths += [each.path for each in part.locations or ()] + [each.path for each in edits]
        return call
