"""Which threads a review opens, and which of our earlier ones it settles."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from bot.adapters.github.reviews import NewThread, Thread, Topic
from bot.adapters.workspace import Workspace
from bot.commands.grammar import find_command
from bot.commands.review import Review
from bot.commands.undo import Undone
from bot.engine.judge import Judgment
from bot.views.markdown import render
from bot.views.place import Place
from families.questions import Question
from families.specification import Specification

MOST_THREADS = 10


async def new_threads(
    review: Review, existing: Sequence[Thread], workspace: Workspace, place: Place
) -> tuple[NewThread, ...]:
    """Worst first. GitHub takes a thread only on a line of the diff; the body has the others."""
    taken = {thread.topic for thread in existing}
    wanted = [entry for entry in _topics(review, workspace.spec) if entry[0] not in taken]
    if not wanted:
        return ()
    head = await workspace.head()
    fork_point = await workspace.git.merge_base(await workspace.base(), head)
    diffs: dict[str, set[int]] = {}
    threads: list[NewThread] = []
    for topic, path, subject in wanted:
        if path not in diffs:
            diffs[path] = await workspace.git.lines_in_diff(fork_point, head, path)
        if line := _line(workspace.spec, topic.item, path, diffs[path]):
            template = "question_thread" if topic.is_question else "verdict_thread"
            threads.append(NewThread(path, line, topic.marker + render(subject, place, template)))
        if len(threads) == MOST_THREADS:
            break
    return tuple(threads)


def settled_threads(
    judgments: Sequence[Judgment], threads: Sequence[Thread], spec: Specification, trigger: str
) -> tuple[str, ...]:
    return tuple(
        thread.id
        for thread in threads
        if thread.topic
        and not thread.resolved
        and not _disputed(thread, trigger)
        and _settled(thread.topic, judgments, spec)
    )


def undone_threads(undone: Undone, threads: Sequence[Thread]) -> tuple[str, ...]:
    """Ours about an item that is gone, or about what an undone playbook had written."""
    difference = undone.difference
    gone = {change.id for change in difference.removed}
    changes = *difference.added, *difference.changed, *difference.removed
    restored = {"", *(id for change in changes for id in (change.id, change.parent))}

    def is_undone(topic: Topic, path: str) -> bool:
        own = topic.playbook in undone.playbooks.values() and path in undone.reverted
        return topic.item in (restored if own else gone)

    return tuple(t.id for t in threads if t.topic and not t.resolved and is_undone(t.topic, t.path))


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


def _line(spec: Specification, item: str, path: str, in_diff: set[int]) -> int | None:
    """The item's first line that the diff shows. With no item, the diff's first line."""
    if not item:
        return min(in_diff, default=None)
    start = spec.locate(item)[1]
    line = min((line for line in in_diff if line >= start), default=None)
    entry = spec.entry_at(path, line) if line else None
    return line if line == start or (entry and item in (entry.id, entry.parent)) else None


def _disputed(thread: Thread, trigger: str) -> bool:
    """A person had the last word, and it was not a command."""
    said = [remark.body for remark in thread.remarks if not remark.from_bot]
    return bool(said) and find_command(said[-1], trigger) is None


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
