"""`runs` and `undo` in a pull request."""

from bot.sandbox.github import faults
from tests.script import REQUIREMENTS, files, requirement, requirements, verdicts

GENERATE = "/drafthand generate requirements"


def test_a_reviews_own_command_restores_the_parents_tree_and_resolves_its_threads(repo, pr, model):
    model.answers(requirements(), verdicts(testable=["gap", "req-renew-loan"]))
    pr.comment(GENERATE)
    before = pr.head
    later = requirements(requirement("req-later"))
    model.answers(later, verdicts(testable=["gap", "req-renew-loan", "req-later"]))
    pr.comment(GENERATE)
    run = pr.commits[-1]

    pr.comment(pr.reviews[-1].body.split("`")[-2])

    assert pr.commits[-1].trailers["Drafthand-Undo"] == run.trailers["Drafthand-Run"]
    assert not repo.record.git.run("diff", before, pr.head)
    assert [thread.resolved for thread in pr.threads] == [False, True]
    pr.comment("/drafthand runs")
    newest, oldest = pr.bot_comments[-1].body.splitlines()[-4:-2]
    assert newest.endswith(f"/commit/{run.sha}) | undone |")
    assert oldest.endswith("| standing |")

    model.answers(later, verdicts(testable=["gap", "req-renew-loan", "req-later"]))
    pr.comment(GENERATE)
    assert [thread.resolved for thread in pr.threads] == [False, False]
    assert f"**Gap** again, in [`{pr.head[:7]}`]" in pr.threads[1].comments[-1].body


def test_an_edit_pushed_during_an_undo_is_not_lost(sandbox, pr, model):
    model.answers(requirements(), verdicts())
    pr.comment(GENERATE)
    edited = pr.read(REQUIREMENTS).replace("once", "twice")
    edit = faults.before(lambda: pr.push({REQUIREMENTS: edited}, wait=False))
    sandbox.faults.once(edit, at="git-receive-pack")

    pr.comment("/drafthand undo")

    assert pr.read(REQUIREMENTS) == edited
    assert any("Nothing was undone" in c.body and "twice" in c.body for c in pr.bot_comments)


def test_after_the_merge_runs_and_diff_still_show_the_work(repo):
    pr = repo.open_pull_request({"notes.txt": ""}, wait=False)
    pr.push(files("requirements"), "Draft\n\nDrafthand-Run: requirements-7", wait=False)
    pr.merge(wait=False)

    pr.comment("/drafthand runs", wait=False)
    pr.comment("/drafthand diff")

    runs, diff = pr.bot_comments[-2:]
    assert "`requirements-7`" in runs.body
    assert "added 4 requirements" in diff.body
