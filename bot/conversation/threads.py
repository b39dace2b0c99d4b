"""Which threads a review opens, and which of our earlier ones it reopens or settles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain, zip_longest

from bot.adapters.github.remote import marker
from bot.adapters.github.reviews import NewThread, Thread, Topic
from bot.adapters.workspace import Workspace, fork_point
from bot.commands.grammar import find_command
from bot.commands.review import Review
from bot.engine.judge import Judgment
from bot.views.markdown import render
from bot.views.place import Place
from families.questions import Question
from families.specification import Specification

MOST_THREADS = 10
_NO_COMMAND = ""


@dataclass(frozen=True)
class Reopening:
    """A thread that we resolved, and whose verdict or question has come back."""

    thread: str
    first_comment: int
    body: str


async def raised_threads(
    review: Review, existing: Sequence[Thread], workspace: Workspace, place: Place
) -> tuple[tuple[NewThread, ...], tuple[Reopening, ...]]:
    """Worst first. GitHub takes a thread only on a line of the diff; the body has the others."""
    taken = {thread.topic: thread for thread in existing}
    diffs: dict[str, set[int]] = {}
    new: list[NewThread] = []
    again: list[Reopening] = []
    for topic, path, subject in _topics(review, workspace.spec):
        if len(new) + len(again) == MOST_THREADS:
            break
        marks = _marks(topic, path, workspace.spec)
        if thread := taken.get(topic):
            # The judge has forgotten an objection that it accepted. The person has not.
            if thread.resolved_by_us and _last_word(thread, place.trigger) != "reconsider":
                body = marks + _statement(topic, subject, place, again=True)
                again.append(Reopening(thread.id, thread.remarks[0].id, body))
            continue
        if path not in diffs:
            ends = await fork_point(workspace), await workspace.head()
            diffs[path] = await workspace.git.lines_in_diff(*ends, path)
        if line := _line(workspace.spec, topic.item, path, diffs[path]):
            body = marks + _statement(topic, subject, place, again=False)
            new.append(NewThread(path, line, body))
    return tuple(new), tuple(again)


def settled_threads(
    review: Review,
    threads: Sequence[Thread],
    addressed: Sequence[Thread],
    spec: Specification,
    trigger: str,
) -> tuple[str, ...]:
    """Never one that a person is arguing in, unless this command has `addressed` their words."""
    heard = {thread.remarks for thread in addressed}
    return tuple(
        thread.id
        for thread in threads
        if thread.topic
        and not thread.resolved
        and (thread.remarks in heard or _last_word(thread, trigger) != _NO_COMMAND)
        and _settled(thread.topic, review.judgments, spec)
    )


def undone_threads(
    threads: Sequence[Thread], before: Specification, after: Specification, place: Place
) -> tuple[tuple[str, ...], tuple[Reopening, ...]]:
    """Ours to resolve, whose text an undo took away, and ours to reopen, whose text is back."""
    gone, back = [], []
    for thread in threads:
        if not (topic := thread.topic):
            continue
        was, now = (_version(spec, topic, thread.path) for spec in (before, after))
        if was == now:
            continue
        last_word = _last_word(thread, place.trigger)
        if not thread.resolved:
            if last_word != _NO_COMMAND and (thread.version == was or not now):
                gone.append(thread.id)
        elif thread.resolved_by_us and thread.version == now and last_word != "reconsider":
            body = _marks(topic, thread.path, after) + render(topic, place, "restored_thread")
            back.append(Reopening(thread.id, thread.remarks[0].id, body))
    return tuple(gone), tuple(back)


def _topics(review: Review, spec: Specification) -> Iterator[tuple[Topic, str, object]]:
    """Each verdict's first item, then the questions, then the verdicts' further items."""
    by_verdict = [
        [
            (
                Topic(playbook.name, verdict.criterion, item),
                spec.locate(item)[0] if item else spec.path_of(playbook.outputs[0]),
                verdict,
            )
            for item in verdict.items or [""]
        ]
        for playbook, verdict in review.doubts
    ]
    yield from (entries[0] for entries in by_verdict)
    yield from ((Topic.question(q.id), spec.locate(q.id)[0], q) for q in review.questions)
    yield from filter(None, chain(*zip_longest(*(entries[1:] for entries in by_verdict))))


def _statement(topic: Topic, subject: object, place: Place, *, again: bool) -> str:
    template = "question_thread" if topic.is_question else "verdict_thread"
    return render(subject, place, template, again=again)


def _marks(topic: Topic, path: str, spec: Specification) -> str:
    return topic.marker + marker("version", _version(spec, topic, path))


def _version(spec: Specification, topic: Topic, path: str) -> str:
    """A digest of the item or, with no item, of the file. Empty if there is no such thing."""
    entry = spec.entries.get(topic.item)
    stated = entry and entry.item.model_dump_json(exclude_defaults=True).encode()
    text = stated if topic.item else spec.files.get(path)
    return sha256(text).hexdigest()[:12] if text else ""


def _line(spec: Specification, item: str, path: str, in_diff: set[int]) -> int | None:
    """The item's first line that the diff shows. With no item, the diff's first line."""
    if not item:
        return min(in_diff, default=None)
    start = spec.locate(item)[1]
    line = min((line for line in in_diff if line >= start), default=None)
    entry = spec.entry_at(path, line) if line else None
    return line if line == start or (entry and item in (entry.id, entry.parent)) else None


def _last_word(thread: Thread, trigger: str) -> str | None:
    """The command in a person's latest remark. None if no person has spoken."""
    said = [remark.body for remark in thread.remarks if not remark.from_bot]
    if not said:
        return None
    command = find_command(said[-1], trigger)
    return command.name if command else _NO_COMMAND


def _settled(topic: Topic, judgments: Sequence[Judgment], spec: Specification) -> bool:
    if topic.is_question:
        entry = spec.entries.get(topic.item)
        if entry is None:
            return all(document.value for document in spec.documents.values())
        return isinstance(entry.item, Question) and not entry.item.is_open
    return any(
        verdict.verdict == "pass"
        or bool(topic.item and verdict.items and topic.item not in verdict.items)
        for judgment in judgments
        for verdict in judgment.verdicts
        if (judgment.playbook.name, verdict.criterion) == (topic.playbook, topic.criterion)
    )
