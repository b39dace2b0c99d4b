"""What a pull request gets with no command and no model call."""

from bot.sandbox.github.faults import refuse
from tests import samples
from tests.script import REQUIREMENTS, files, requirements, verdicts

BRIEF = "specifications/brief.yaml"
REWORDED = {BRIEF: samples.BRIEF.replace("Nineteen loans", "Eighteen loans")}
BROKEN = {REQUIREMENTS: "requirements:\n  - id: req-a\n    statment: Oops.\n"}


def test_a_reworded_goal_is_shown_with_the_requirements_it_leaves_untouched(new_repo):
    pr = new_repo(files("brief", "requirements")).open_pull_request(REWORDED)

    [summary] = pr.bot_comments
    assert "changed 1 goal" in summary.body
    assert "“Nineteen loans in twenty come back on time.” → “Eighteen" in summary.body
    assert "req-remind-borrower" in summary.body.partition("**Impact:**")[2]
    assert "req-open-locker" not in summary.body.partition("<details>")[0]
    assert len(pr.commits) == 1
    assert pr.checks[0].conclusion == "success"


def test_findings_are_split_into_new_fixed_and_older(new_repo):
    old = "requirements:\n  - {id: req-a, statement: A.}\n  - {id: req-b, statement: B.}\n"
    new = old.replace("A.}", "A., goals: [goal-nope, goal-tools-return]}")
    pr = new_repo(files("brief") | {REQUIREMENTS: old}).open_pull_request({REQUIREMENTS: new})

    shown, _, folded = pr.bot_comments[0].body.partition("<details>")
    assert 'no goal "goal-nope"' in shown
    assert "req-b" not in shown
    assert "2 findings fixed" in folded
    assert "older findings" in folded
    [check] = pr.checks
    assert check.conclusion == "success"
    assert [(a["start_line"], a["annotation_level"]) for a in check.annotations] == [(2, "warning")]


def test_the_check_fails_only_on_an_invalid_file_that_this_pull_request_changed(new_repo):
    repo = new_repo(files("brief") | BROKEN)
    assert repo.open_pull_request(REWORDED).checks[0].conclusion == "success"

    [check] = repo.open_pull_request({REQUIREMENTS: BROKEN[REQUIREMENTS] + "# hm\n"}).checks

    assert check.conclusion == "failure"
    assert (REQUIREMENTS, 3) in [(note["path"], note["start_line"]) for note in check.annotations]


def test_a_merge_queue_is_told_when_two_valid_changes_make_an_invalid_file(new_repo):
    repo = new_repo(files("brief", "requirements"))
    item = "  - {id: req-renew, statement: A borrower renews.}\n"
    at_top = samples.REQUIREMENTS.replace("requirements:\n", f"requirements:\n{item}", 1)
    first = repo.open_pull_request({REQUIREMENTS: at_top})
    second = repo.open_pull_request({REQUIREMENTS: samples.REQUIREMENTS + item})
    unrelated = repo.open_pull_request({"notes.txt": ""})
    assert [check.conclusion for check in first.checks_on(first.enqueue())] == ["success"]
    first.merge()

    [check] = second.checks_on(second.enqueue())

    assert (check.conclusion, check.buttons) == ("failure", [])
    assert "duplicate-id" in [note["title"] for note in check.annotations]
    assert second.checks[-1].conclusion == "success"
    assert unrelated.checks_on(unrelated.enqueue())[0].conclusion == "success"


def test_a_merge_group_that_cannot_be_read_is_not_left_waiting(sandbox, pr):
    sandbox.faults.once(refuse(404), at="info/refs")

    [check] = pr.checks_on(pr.enqueue())

    assert (check.conclusion, check.title) == ("neutral", "Not checked")


def test_a_change_to_the_configuration_is_checked_before_it_merges(repo):
    pr = repo.open_pull_request({".github/drafthand.yml": "folder: .git\n"})

    assert pr.checks[0].conclusion == "failure"
    assert "drafthand.yml:1" in pr.bot_comments[0].body
    assert not repo.open_pull_request({".github/drafthand.yml": "attempts: 2\n"}).comments


def test_a_specification_that_moves_is_followed_to_its_new_folder(repo):
    moved = {BRIEF: None, "spec/brief.yaml": REWORDED[BRIEF], "spec/roadmap.yaml": "oops: 1\n"}

    pr = repo.open_pull_request(moved | {".github/drafthand.yml": "folder: spec\n"})

    assert pr.bot_comments[0].body.splitlines()[1] == "### Specification: changed 1 goal"
    assert pr.checks[0].conclusion == "failure"


def test_a_pull_request_that_leaves_the_specification_alone_only_passes_the_check(pr):
    assert not pr.comments
    assert [check.conclusion for check in pr.checks] == ["success"]


def test_a_burst_of_pushes_causes_one_report(sandbox, pr):
    for n in range(3):
        pr.push({BRIEF: samples.BRIEF.replace("Nineteen", f"Over {n}")}, wait=False)
    sandbox.settle()

    [summary] = pr.bot_comments
    assert "Over 2" in summary.body
    assert not summary.earlier_bodies
    assert len(pr.checks) == 1


def test_the_bots_own_push_updates_the_summary_and_adds_no_report(repo, model):
    pr = repo.open_pull_request(REWORDED)
    model.answers(requirements(), verdicts())

    pr.comment("/drafthand generate requirements")

    summary, _ = pr.bot_comments
    assert "req-renew-loan" in summary.body
    assert [check.conclusion for check in pr.checks] == ["success"]


def test_our_summary_is_found_behind_132_comments_and_a_pasted_marker(pr):
    for _ in range(132):
        pr.comment("<!-- drafthand summary -->\nNot the bot's.", wait=False)
    pr.push(REWORDED)

    pr.push(files("brief"))

    [summary] = pr.bot_comments
    assert "leaves the specification as it is" in summary.body
    assert not pr.comments[0].earlier_bodies


def test_pull_requests_that_change_one_item_are_told_for_as_long_as_it_is_so(repo):
    first = repo.open_pull_request(REWORDED, title="Lower the bar")
    apart = repo.open_pull_request({BRIEF: samples.BRIEF.replace("any day of", "all days of")})
    raised = {BRIEF: samples.BRIEF.replace("Nineteen", "Twenty")}

    second = repo.open_pull_request(raised, title="Raise the bar")

    assert f"[Raise the bar]({second.url}): [`goal-tools-return`]" in first.bot_comments[0].body
    assert f"[Lower the bar]({first.url})" in second.bot_comments[0].body
    assert "Other open" not in apart.bot_comments[0].body

    second.push(files("brief"))
    assert "Other open" not in first.bot_comments[0].body
    second.push(raised)
    assert "Other open" in first.bot_comments[0].body
    second.close()
    assert "Other open" not in first.bot_comments[0].body

    first.merge()
    assert "`/drafthand sync`" in apart.bot_comments[0].body


def test_an_event_that_arrives_after_the_merge_leaves_the_summary_alone(sandbox, repo):
    pr = repo.open_pull_request(REWORDED)
    opened = next(each for each in reversed(sandbox.deliveries) if each.action == "opened")
    pr.merge(wait=False)

    sandbox.redeliver(opened, new_guid=True)

    assert "changed 1 goal" in pr.bot_comments[0].body


def test_the_checks_buttons_run_the_next_step_for_writers(repo, model):
    pr = repo.open_pull_request(REWORDED)
    assert pr.checks[0].buttons == ["judge", "refresh"]

    pr.checks[0].press("refresh", by="stranger")
    assert len(pr.commits) == 1
    pr.checks[0].press("refresh")

    assert "Eighteen loans" in pr.read("specifications/pages/brief.md")
    assert pr.checks[0].buttons == ["judge"]
    assert "out of date" not in pr.bot_comments[0].body


def test_the_check_can_be_run_again(pr):
    pr.checks[0].rerun()
    pr.checks[0].rerun_all()

    assert len(pr.checks) == 3
