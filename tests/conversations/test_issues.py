"""A product starts as an issue."""

from bot.sandbox.github.faults import refuse
from tests.script import files, requirement, requirements, verdicts

INTENT = "specifications/intent.md"


def test_generate_on_an_issue_saves_the_intent_and_drafts_in_a_new_pull_request(new_repo, model):
    repo = new_repo()
    issue = repo.open_issue("Toolshed, fixes #1", "Lend tools on any day.\r\nUse lockers.")
    model.answers({"product": "Toolshed"}, verdicts())

    issue.comment("/drafthand generate brief")

    [pr] = repo.pull_requests
    assert pr.read(INTENT) == "# Toolshed, fixes #1\n\nLend tools on any day.\nUse lockers.\n"
    assert "Use lockers." in model.requests[0].text
    assert ["Drafthand-Run" in commit.trailers for commit in pr.commits] == [False, True]
    assert "fixes #1" not in pr.title
    assert len(pr.reviews) == len(pr.bot_comments) == 1
    assert pr.url in issue.bot_comments[0].body
    assert repo.paths == ["README.md"]


def test_asking_again_continues_in_the_same_pull_request(new_repo, model):
    repo = new_repo()
    issue = repo.open_issue("Toolshed", "Lend tools.")
    model.answers({"product": "Toolshed"}, verdicts(), {"problem": "Saturdays only."}, verdicts())

    issue.comment("/drafthand generate brief")
    issue.comment("/drafthand generate brief state the problem")

    [pr] = repo.pull_requests
    assert "Saturdays only." in pr.read("specifications/brief.yaml")
    assert ["edit that file too" in each.body for each in issue.bot_comments] == [False, True]


def test_a_later_issue_adds_to_the_intent(new_repo, model):
    repo = new_repo({INTENT: "# Toolshed\n\nLend tools.\n"})
    model.answers({"product": "Toolshed"}, verdicts())

    repo.open_issue("Renewals", "Keep a tool longer.").comment("/drafthand generate brief")

    intent = repo.pull_requests[0].read(INTENT)
    assert intent == "# Toolshed\n\nLend tools.\n\n# Renewals\n\nKeep a tool longer.\n"


def test_a_blocked_playbook_opens_no_pull_request(new_repo):
    repo = new_repo()
    issue = repo.open_issue("Toolshed")

    issue.comment("/drafthand generate roadmap")

    assert "is blocked" in issue.bot_comments[0].body
    assert list(repo.branches) == ["main"]


def test_a_repository_with_no_commit_is_told_what_to_do(new_repo):
    issue = new_repo({}).open_issue("Toolshed")

    issue.comment("/drafthand generate")

    assert "Add any file" in issue.bot_comments[0].body


def test_two_issues_are_specified_side_by_side_and_one_is_taken_back(repo, model):
    for name in ("renewals", "queues"):
        model.answers(requirements(requirement(f"req-{name}")), verdicts())
        repo.open_issue(name, f"We need {name}.").comment("/drafthand generate requirements")
    first, second = repo.pull_requests
    first.merge()

    second.comment("/drafthand sync")
    second.merge()
    assert repo.read(INTENT).count("We need") == 2
    first.comment("/drafthand revert")

    assert repo.pull_requests[-1].read(INTENT) == "# queues\n\nWe need queues.\n"


def test_an_issue_whose_words_are_merged_can_go_on_to_the_next_playbook(new_repo, model):
    repo = new_repo(files("brief") | {INTENT: "# Toolshed\n\nLend tools.\n"})
    model.answers(requirements(), verdicts())

    repo.open_issue("Toolshed", "Lend tools.").comment("/drafthand generate requirements")

    [pr] = repo.pull_requests
    assert pr.read(INTENT) == repo.read(INTENT)
    assert len(pr.reviews) == 1


def test_when_no_pull_request_may_be_opened_the_branch_is_named(sandbox, repo):
    sandbox.faults.once(refuse(403), at="POST .*/pulls$")
    issue = repo.open_issue("Renewals")

    issue.comment("/drafthand generate requirements")

    [branch] = repo.branches.keys() - {"main"}
    assert f"pushed `{branch}`, but may not open" in issue.bot_comments[-1].body
