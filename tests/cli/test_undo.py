"""`undo` and `runs` in a checkout: every cell of the undo table, through real git."""

import json

import pytest

from bot.commands.undo import Held
from bot.engine.refusal import Refusal
from bot.views.markdown import render
from bot.views.place import Place
from tests.cli.history import BRIEF, REQUIREMENTS, brief, commit_run, holds, perform, requirements

either_way = pytest.mark.parametrize("force", [[], ["--force"]], ids=["unforced", "forced"])


@pytest.fixture
def checkout(terminal, monkeypatch):
    """On a branch whose one run, `first`, overwrote the brief and created the requirements."""
    monkeypatch.setenv("HOME", terminal.environment["HOME"])
    terminal.commit(brief("goal-a"))
    terminal.git("switch", "--quiet", "--create", "topic")
    commit_run(terminal, "first", brief("goal-a", "goal-b") | requirements("req-a"))
    return terminal


def delete(checkout, path):
    (checkout.path / path).unlink()
    checkout.commit({})


def states(checkout):
    return {row.id: row.state for row in perform(checkout, "runs").runs}


def said(outcome):
    return render(outcome, Place("drafthand"))


@either_way
def test_files_as_the_run_left_them_are_restored_or_removed(checkout, force):
    assert perform(checkout, "undo", *force).reverted == [BRIEF, REQUIREMENTS]

    assert not checkout.git("diff", "main", "HEAD")
    assert not checkout.git("status", "--porcelain")


@either_way
def test_a_file_that_a_later_run_holds_is_refused_until_that_run_is_undone(checkout, force):
    commit_run(checkout, "second", requirements("req-a", "req-b"))

    refused = perform(checkout, "undo", "first", *force)

    assert (refused.reverted, refused.refused_later_run) == (
        [BRIEF],
        [Held(REQUIREMENTS, "second")],
    )
    assert "`drafthand undo second first`" in said(refused)
    assert holds(checkout, requirements("req-a", "req-b"))
    perform(checkout, "undo", "second")
    assert perform(checkout, "undo", "first").reverted == [REQUIREMENTS]
    assert not checkout.git("diff", "main", "HEAD")


@either_way
def test_a_created_file_that_is_already_gone_is_settled_for_good(checkout, force):
    commit_run(checkout, "second", {"specifications/roadmap.yaml": "releases: []\n"})
    delete(checkout, "specifications/roadmap.yaml")

    assert perform(checkout, "undo", *force).reverted == ["specifications/roadmap.yaml"]

    checkout.commit({"specifications/roadmap.yaml": "releases: []  # Mine\n"})
    again = perform(checkout, "undo", "--force")
    assert (again.reverted, again.commit) == ([], None)
    assert "To go further back: `drafthand undo first`" in said(again)


@pytest.mark.parametrize(
    ("change", "loss"),
    [
        (lambda checkout: checkout.commit(brief("goal-a", "goal-mine")), "Added goal `goal-mine`"),
        (lambda checkout: delete(checkout, BRIEF), "Removed goal `goal-b`"),
    ],
    ids=["edited", "deleted"],
)
def test_a_diverged_file_is_refused_and_then_restored_by_force(checkout, change, loss):
    change(checkout)

    refused = perform(checkout, "undo")

    assert (refused.reverted, refused.refused_diverged) == ([REQUIREMENTS], [BRIEF])
    assert loss in said(refused).partition("`drafthand undo first --force`")[2]
    assert not checkout.git("diff", "HEAD~", "HEAD", "--", BRIEF)
    forced = perform(checkout, "undo", "--force")
    assert loss in said(forced).partition("Discarded")[2]
    assert not checkout.git("diff", "main", "HEAD")


def test_force_leaves_an_edit_to_a_file_that_a_partial_undo_restored(checkout):
    checkout.commit(requirements("req-mine"))
    perform(checkout, "undo")
    trailers = checkout.git("log", "-1", "--format=%(trailers)").splitlines()
    assert trailers[:2] == ["Drafthand-Undo: first", f"Drafthand-Remaining: {REQUIREMENTS}"]
    assert states(checkout) == {"first": "partly undone"}
    assert "req-mine" in checkout.read("specifications/pages/requirements.md")
    checkout.commit(brief("goal-mine"))

    assert perform(checkout, "undo", "--force").reverted == [REQUIREMENTS]

    assert holds(checkout, brief("goal-mine"))
    assert "goal-mine" in checkout.read("specifications/pages/brief.md")
    assert states(checkout) == {"first": "undone"}


@pytest.mark.parametrize("words", [[], ["7"]], ids=["the latest", "by its id"])
def test_every_run_of_a_command_goes_in_one_commit(checkout, words):
    before = checkout.git("rev-parse", "HEAD")
    commit_run(checkout, "second", requirements("req-b"), command="7")
    commit_run(checkout, "third", requirements("req-c"), command="7")
    checkout.write({"staged.txt": ""})
    checkout.git("add", "staged.txt")

    perform(checkout, "undo", *words)

    assert checkout.git("rev-parse", "HEAD~3") == before
    assert not checkout.git("diff", before, "HEAD")
    assert states(checkout) == {"third": "undone", "second": "undone", "first": "standing"}


@pytest.mark.parametrize("catch_up", ["rebase", "merge"])
def test_it_survives_catching_up_with_the_base_whose_runs_are_not_ours(checkout, catch_up):
    commit_run(checkout, "second", requirements("req-b"))
    perform(checkout, "undo")
    checkout.git("switch", "--quiet", "main")
    commit_run(checkout, "accepted", {"specifications/roadmap.yaml": "releases: []\n"})
    assert states(checkout) == {"accepted": "standing"}
    checkout.git("switch", "--quiet", "topic")
    checkout.git(catch_up, "--quiet", "main")

    assert states(checkout) == {"second": "undone", "first": "standing"}
    perform(checkout, "undo", "first")
    assert not checkout.git("diff", "main", "HEAD", "--", "*.yaml")


def test_uncommitted_changes_stop_it_and_the_printed_commands_discard_them(checkout):
    checkout.write(brief("goal-mine") | {"specifications/roadmap.yaml": ""})

    with pytest.raises(Refusal) as refusal:
        perform(checkout, "undo", "--force")

    assert holds(checkout, brief("goal-mine"))
    for command in refusal.value.message.partition("with: ")[2].split("; "):
        checkout.git(*command.split()[1:])
    assert perform(checkout, "undo").ok


@pytest.mark.parametrize("command", ["undo", "sync", "diff"])
def test_with_no_commit_nobody_is_told_to_discard_their_only_copy(terminal, command):
    terminal.write(brief("goal-a"))

    with pytest.raises(Refusal, match=r"^This repository has no commit yet"):
        perform(terminal, command)


def test_a_run_whose_parent_a_shallow_clone_lacks_is_not_taken_for_the_first_commit(checkout):
    checkout.git("clone", "--quiet", "--depth=1", checkout.path.as_uri(), "../shallow")
    checkout.path = checkout.path.with_name("shallow")

    with pytest.raises(Refusal, match="git fetch --unshallow"):
        perform(checkout, "undo")

    assert holds(checkout, brief("goal-a", "goal-b"))


def test_an_unknown_run_is_refused(checkout):
    with pytest.raises(Refusal, match="no run `frist`"):
        perform(checkout, "undo", "first,frist")


def test_the_program_undoes_even_the_first_commit_of_the_default_branch(terminal):
    commit_run(terminal, "first", brief("goal-a") | requirements("req-a"))
    terminal.commit(brief("goal-mine"))

    undone = terminal("undo", "--format", "json")

    answer = json.loads(undone.stdout)
    assert undone.returncode == 1
    assert (answer["reverted"], answer["refused_diverged"]) == ([REQUIREMENTS], [BRIEF])
    assert answer["refused_later_run"] == []
