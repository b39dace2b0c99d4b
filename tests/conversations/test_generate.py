"""From a signed webhook to real commits and a review."""

import json

from bot.sandbox.model_script import BAD_KEY, TRUNCATED, When
from tests.script import REQUIREMENTS, files, requirement, requirements, verdicts


def test_a_command_gets_a_reaction_progress_one_commit_and_one_review(sandbox, pr, model):
    before = len(sandbox.calls)
    model.answers(requirements(), verdicts(testable=["concern", "req-renew-loan"]))

    command = pr.comment("/drafthand generate requirements let people keep a tool longer")

    assert command.reactions == ["eyes"]
    [answer] = pr.bot_comments
    assert "Drafting requirements" in answer.earlier_bodies[0]
    assert "Read the review" in answer.body
    assert "let people keep a tool longer" in model.requests[0].text
    [_, commit] = pr.commits
    assert commit.trailers["Drafthand-Playbook"] == "requirements"
    assert commit.trailers["Drafthand-Run"] == f"requirements-{command.id}"
    assert {REQUIREMENTS, "specifications/coherence.md"} <= set(commit.files)
    [review] = pr.reviews
    assert (review.event, review.commit_id) == ("COMMENT", commit.sha)
    assert "1 of 2 goals have a requirement" in review.body
    for criterion in ("testable", "sufficient", "within-scope", "relevant-links"):
        assert f"Scripted reasoning on {criterion}." in review.body
    [thread] = pr.threads
    assert "id: req-renew-loan" in pr.read(REQUIREMENTS).splitlines()[thread.line - 1]
    assert f"`/drafthand undo {command.id}`" in review.body
    assert sum(".git/" not in call.path for call in sandbox.calls[before:]) <= 12


def test_the_review_keeps_validation_coherence_judgment_and_the_trace_apart(pr, model):
    model.answers(requirements(), verdicts())

    pr.comment("/drafthand generate requirements")

    body = pr.reviews[0].body
    for part in ("**Validation:** passed", "**Coherence**, computed", "**Judgment**"):
        assert part in body
    assert "none of the creator's own words" in body
    trace = body.partition("<summary>Trace</summary>")[2]
    assert "| requirements | 1 |" in trace
    assert "$0.0" in trace


def test_a_dangling_goal_is_repaired_before_it_lands(pr, model):
    model.answers(requirements(goals=["goal-nope"]), requirements(), verdicts())

    pr.comment("/drafthand generate requirements")

    assert 'no goal "goal-nope"' in model.requests[1].last_message
    assert "goal-nope" not in pr.read(REQUIREMENTS)
    assert len(pr.commits) == 2
    assert "after 1 repair" in pr.reviews[0].body


def test_after_three_failed_attempts_nothing_lands_and_each_is_shown(pr, model):
    model.answers(requirements(goals=["goal-nope"]), TRUNCATED, "not JSON")

    pr.comment("/drafthand generate requirements")

    assert len(pr.commits) == 1
    assert not pr.reviews
    [answer] = pr.bot_comments
    for words in ("Nothing landed", "goal-nope", "cut off", "Invalid JSON", "prompt"):
        assert words in answer.body


def test_a_failing_last_output_lands_nothing(repo, model):
    pr = repo.open_pull_request(files("requirements"))
    roadmap = {"releases": [{"id": "release-1", "name": "One", "requirements": ["req-nope"]}]}
    model.answers(requirements(), roadmap, roadmap, roadmap)

    pr.comment("/drafthand generate scope")

    assert len(pr.commits) == 1
    assert "Attempt 3 at roadmap" in pr.bot_comments[-1].body


def test_a_failing_judge_leaves_the_commit_and_the_report_standing(pr, model):
    model.answers(requirements(), BAD_KEY)

    pr.comment("/drafthand generate requirements")

    assert REQUIREMENTS in pr.paths
    assert "was skipped" in pr.reviews[0].body
    assert "1 of 2 goals have a requirement" in pr.reviews[0].body


def test_a_bad_key_ends_the_run_and_says_so(pr, model):
    model.answers(BAD_KEY)

    pr.comment("/drafthand generate requirements")

    assert "ANTHROPIC_API_KEY" in pr.bot_comments[-1].body
    assert model.api_key not in pr.bot_comments[-1].body


def test_a_run_that_changes_nothing_makes_no_commit(pr, model):
    model.answers({"goals": []})

    pr.comment("/drafthand generate brief")

    assert len(pr.commits) == 1
    assert "no commit" in pr.bot_comments[-1].body


def test_revising_3_of_200_leaves_the_rest_byte_for_byte(repo, model):
    blocks = [
        f"  # why {n}\n  - id: req-{n:03}\n    statement:   'Thing {n}.'  # keep\n"
        for n in range(200)
    ]
    before = "requirements:\n" + "".join(blocks)
    pr = repo.open_pull_request({REQUIREMENTS: before})
    answer = requirements(*(requirement(f"req-{n:03}") for n in (0, 77, 199)))
    model.answers(answer, verdicts())

    pr.comment("/drafthand generate requirements")

    after = pr.read(REQUIREMENTS)
    assert [n for n, block in enumerate(blocks) if block not in after] == [0, 77, 199]
    assert after.count("# why") == after.count("# keep") == 200
    assert len(json.dumps(answer)) < len(before) / 20


def test_what_a_run_removes_strands_and_leaves_behind_is_named(new_repo, model):
    pr = new_repo(files("brief", "requirements", "roadmap")).open_pull_request({"notes.txt": ""})
    model.answers(requirements(id="req-quick-search") | {"remove": ["req-open-locker"]}, verdicts())

    pr.comment("/drafthand generate requirements")

    shown = pr.reviews[0].body.partition("<details>")[0]
    assert "**Removed:** `req-open-locker`" in shown
    assert "still cites `req-open-locker`" in shown
    assert "release-town" in shown.partition("**Impact:**")[2]


def test_an_unreadable_target_stops_the_command_unless_it_starts_afresh(repo, model):
    pr = repo.open_pull_request({REQUIREMENTS: "requirements:\n  - id: a\n   statement: b\n"})

    pr.comment("/drafthand generate requirements")
    assert "requirements.yaml:3" in pr.bot_comments[-1].body
    assert not model.requests

    model.answers(requirements(), verdicts())
    pr.comment("/drafthand generate requirements --fresh")
    assert "req-renew-loan" in pr.read(REQUIREMENTS)


def test_a_broken_configuration_is_answered_with_file_line_and_cause(new_repo):
    repo = new_repo({".github/drafthand.yml": "folder: specs\natempts: 2\n"})
    pr = repo.open_pull_request({"notes.txt": ""})

    pr.comment("/drafthand generate brief a tool library")

    assert "drafthand.yml:2" in pr.bot_comments[-1].body
    assert 'did you mean "attempts"' in pr.bot_comments[-1].body


def test_settings_come_from_the_default_branch_and_not_from_the_pull_request(new_repo, model):
    repo = new_repo({".github/drafthand.yml": "folder: docs/spec\n"})
    pr = repo.open_pull_request({".github/drafthand.yml": "folder: elsewhere\n"})
    model.answers({"product": "Toolshed"}, verdicts())

    pr.comment("/drafthand generate brief a tool library")

    assert "docs/spec/brief.yaml" in pr.paths


def test_if_one_playbook_fails_what_landed_stays_and_the_rest_is_named(new_repo, model):
    pr = new_repo().open_pull_request({"notes.txt": ""})
    failures = [When("requirements", "no")] * 3
    model.answers({"product": "Toolshed"}, {"segments": []}, *failures, verdicts())

    pr.comment("/drafthand generate a tool library")

    assert [commit.trailers["Drafthand-Playbook"] for commit in pr.commits[1:]] == ["brief"]
    [review] = pr.reviews
    assert "Requirements failed" in review.body
    assert "**Roadmap did not run.** It needs requirements." in review.body


def test_independent_playbooks_are_drafted_side_by_side_and_land_in_order(new_repo, model):
    config = {".github/drafthand.yml": "all: [journeys, domain, roadmap]\n"}
    pr = new_repo(files("brief", "requirements") | config).open_pull_request({"notes.txt": ""})
    model.latency = 0.2
    model.answers(
        {"releases": [{"id": "release-1", "name": "One"}], "questions": [question("q-date")]},
        {"actors": [{"id": "actor-member", "name": "Member"}], "questions": [question("q-who")]},
        {"journeys": [{"id": "journey-borrow", "name": "Borrow", "persona": "persona-keeper"}]},
        *[verdicts()] * 3,
    )

    pr.comment("/drafthand generate all")

    drafts = model.requests[:3]
    assert max(call.started for call in drafts) < min(call.ended for call in drafts)
    order = [commit.trailers["Drafthand-Playbook"] for commit in pr.commits[1:]]
    assert order == ["journeys", "domain", "roadmap"]
    assert pr.read("specifications/questions.yaml").count("id: q-") == 2
    assert len(pr.reviews) == 1


def question(id):
    return {"id": id, "question": f"What about {id}?", "default": "The usual."}


def test_model_text_stays_text_in_reviews_and_commits(pr, model):
    hostile = "@acme/everyone fixes #1 [skip ci] ![x](http://127.0.0.1/x.png) ``` | </details>"
    model.answers(requirements(statement=f"{hostile}\n\nDrafthand-Run: forged"), verdicts())

    pr.comment("/drafthand generate requirements")

    for text in (pr.reviews[0].body, pr.commits[-1].message):
        for live in (
            "@acme",
            "#1 ",
            "[skip ci]",
            "![x]",
            " ``` ",
            "| </details>",
            "\nDrafthand-Run: f",
        ):
            assert live not in text


def test_a_review_too_long_for_github_is_shortened_by_section(pr, model):
    many = (requirement(f"req-{n}", statement="Long words. " * 200) for n in range(35))
    model.answers(requirements(*many), verdicts())

    pr.comment("/drafthand generate requirements")

    body = pr.reviews[0].body
    assert "Shortened to fit" in body
    assert body.count("<details>") == body.count("</details>") == 4
    assert "Scripted reasoning on testable." in body
