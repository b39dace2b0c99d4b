"""`sync` in a checkout."""

import pytest

from bot.engine.refusal import Refusal
from tests.cli.history import brief, holds, perform, requirements


@pytest.fixture
def checkout(terminal, monkeypatch):
    """On a branch that added one requirement, while `main` added another and changed the code."""
    monkeypatch.setenv("HOME", terminal.environment["HOME"])
    terminal.commit(brief("goal-a") | requirements("req-a") | {"app.py": "old\n", "notes.txt": ""})
    terminal.commit(requirements("req-a", "req-theirs") | {"app.py": "new\n"})
    terminal.git("switch", "--quiet", "--create", "topic", "HEAD~")
    terminal.commit(requirements("req-a", "req-ours"))
    return terminal


def test_it_commits_a_true_merge_and_leaves_unrelated_edits_uncommitted(checkout):
    parents = checkout.git("rev-parse", "topic", "main")
    checkout.write({"notes.txt": "Mine\n"})

    assert perform(checkout, "sync").commit == checkout.git("rev-parse", "HEAD")

    assert checkout.git("rev-parse", "HEAD^@") == parents
    assert holds(checkout, requirements("req-a", "req-ours", "req-theirs") | {"app.py": "new\n"})
    assert checkout.git("status", "--porcelain") == "M notes.txt"


@pytest.mark.parametrize(("path", "staged"), [("app.py", False), ("notes.txt", True)])
def test_edits_that_a_merge_would_overwrite_or_commit_stop_it(checkout, path, staged):
    checkout.write({path: "Mine\n"})
    if staged:
        checkout.git("add", path)

    with pytest.raises(Refusal, match="Nothing was merged"):
        perform(checkout, "sync", "main")

    assert holds(checkout, requirements("req-a", "req-ours") | {path: "Mine\n"})
    assert not (checkout.path / ".git/MERGE_HEAD").exists()


def test_a_branch_with_no_shared_history_is_refused(checkout):
    stranger = checkout.git("commit-tree", "-m", "Unrelated", "HEAD^{tree}")

    with pytest.raises(Refusal, match="share no history"):
        perform(checkout, "sync", stranger)
