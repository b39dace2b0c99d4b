"""Which commits a merged pull request put on its base branch."""

from collections.abc import Sequence

from bot.engine.commits import Commit


def state_before(landed: Sequence[Commit], proposed: Sequence[Commit]) -> str:
    """The base branch as it was just before the merge.

    `landed` is its first-parent history from the commit that GitHub calls the merge, and
    `proposed` is the pull request's own commits. Both are newest first.

    A merge commit or a squash is one commit. A rebase is a copy of each proposed commit that still
    changed something, in order, and a copy keeps the author, the author's time and the subject.
    """
    originals = map(_authorship, proposed)
    oldest = landed[0]
    for commit in landed:
        if len(commit.parents) != 1 or _authorship(commit) not in originals:
            break
        oldest = commit
    return oldest.parents[0]


def _authorship(commit: Commit) -> tuple[object, ...]:
    return commit.author, commit.time, commit.subject
