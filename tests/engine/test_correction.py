import json

import pytest

from bot.engine.budget import Budget
from bot.engine.drafting import draft
from bot.engine.model import Answer, ModelError, SchemaTooComplex, Usage
from bot.engine.revision import revision
from tests.engine.support import (
    BRIEF,
    REQUIREMENTS,
    ROADMAP,
    TODAY,
    Script,
    assignment,
    configured,
    path,
    question,
    requirement,
    requirements,
    result,
    run,
    specification,
)

STARTED = specification(brief=BRIEF)
WRITTEN = specification(brief=BRIEF, requirements=REQUIREMENTS)
PLANNED = specification(brief=BRIEF, requirements=REQUIREMENTS, roadmap=ROADMAP)
GOOD = requirements(goals=["goal-borrow"])
DANGLING = requirements(goals=["goal-borow"])


def offered(request, section, field):
    return request.schema["properties"][section]["items"]["properties"][field]["items"].get("enum")


def release(*ids):
    return {"releases": [{"id": "release-pilot", "name": "Pilot", "requirements": ids}]}


async def test_a_dangling_link_goes_back_word_for_word_and_is_repaired():
    model = Script(DANGLING, GOOD)

    drafted = await run("requirements", STARTED, model)

    [finding] = drafted.trace.attempts[0].findings
    assert f"[req-search] {finding}" in model.said(1)
    assert 'did you mean "goal-borrow"' in model.said(1)
    assert result(drafted).entries["req-search"].links == ("goal-borrow",)


async def test_a_repair_is_edits_on_the_rejected_draft():
    both = {"requirements": [requirement("req-fine"), *DANGLING["requirements"]]}

    drafted = await run("requirements", STARTED, Script(both, GOOD))

    assert {"req-fine", "req-search"} <= result(drafted).entries.keys()


async def test_attempts_share_their_prefix_and_schema_but_never_repeat_a_request():
    model = Script(DANGLING, DANGLING, DANGLING)

    await run("requirements", STARTED, model)

    first, second, third = model.requests
    assert len({(r.system, r.context, json.dumps(r.schema)) for r in model.requests}) == 1
    assert first.turns == second.turns[:1] != second.turns == third.turns[:3] != third.turns
    assert [r.key for r in model.requests] == [f"requirements/requirements/{n}" for n in (1, 2, 3)]


@pytest.mark.parametrize(("settings", "attempts"), [("", 3), ("attempts: 1", 1)])
async def test_when_attempts_run_out_nothing_lands_and_each_is_shown(settings, attempts):
    model = Script(*[DANGLING] * 4)

    drafted = await run("requirements", STARTED, model, config=configured(settings))

    assert drafted.changes == {}
    assert [len(attempt.findings) for attempt in drafted.trace.attempts] == [1] * attempts
    assert "prompt" in drafted.failure
    assert "schema" in drafted.failure


async def test_a_failed_fix_points_at_what_was_asked_and_not_at_a_prompt_nobody_can_edit():
    playbook = revision([configured().playbooks["requirements"]])

    drafted = await draft(playbook, STARTED, assignment(), Script(*[DANGLING] * 3))

    assert "the text that `fix` was given" in drafted.failure
    assert "prompt" not in drafted.failure


async def test_a_file_that_cannot_be_edited_in_place_ends_the_run_with_no_second_attempt():
    text = 'requirements:\n- id: req-search\n  statement: "one\n  title: two"\n'
    model = Script(requirements())

    drafted = await run("requirements", specification(brief=BRIEF, requirements=text), model)

    assert drafted.changes == {}
    assert "indent those lines" in drafted.failure


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(json.dumps(requirements("req-half")), "truncated"), "cut off"),
        (Answer("No.", "refused"), "declined"),
        (Answer("", "malformed"), "did not follow the schema"),
        (Answer("Here you are: {"), "Invalid JSON"),
        (Answer("[]"), "should be an object"),
        (Answer('{"remove": ["\\ud800"]}'), "Invalid JSON"),
        ({"requirements": [requirement("req-half")] * 2}, "req-half"),
        ({}, "unwritten"),
    ],
)
async def test_an_unusable_answer_uses_an_attempt_and_none_of_it_is_kept(answer, cause):
    model = Script(answer, GOOD)

    drafted = await run("requirements", STARTED, model)

    assert cause in model.said(1)
    assert "Nothing in that answer was applied" in model.said(1)
    assert len(drafted.trace.attempts) == 2
    assert "req-half" not in result(drafted).entries


async def test_a_schema_failure_gives_twenty_findings_at_most_each_with_its_path():
    wrong = {"requirements": [requirement(f"req-{n}", priority="urgent") for n in range(30)]}

    drafted = await run("requirements", STARTED, Script(wrong, GOOD))

    paths = [finding.path for finding in drafted.trace.attempts[0].findings]
    assert paths == [f"requirements[{n}].priority" for n in range(20)]


async def test_a_bad_key_ends_the_run_and_says_so():
    drafted = await run("requirements", STARTED, Script(DANGLING, ModelError("Bad key."), GOOD))

    assert (drafted.failure, drafted.changes, len(drafted.trace.attempts)) == ("Bad key.", {}, 1)


@pytest.mark.parametrize("spent", [{"cost": 0.6}, {"usage": Usage(output_tokens=60_000)}])
async def test_a_spent_budget_ends_the_run_even_if_the_price_is_unknown(spent):
    model = Script(*[Answer(json.dumps(DANGLING), **spent)] * 3)

    drafted = await run("requirements", STARTED, Budget(model, limit=1))

    assert len(model.requests) == 2
    assert "budget of $1.00" in drafted.failure


async def test_a_schema_that_is_too_complex_loses_its_ids_and_uses_no_attempt():
    model = Script(SchemaTooComplex("Too complex."), DANGLING, GOOD)

    drafted = await run("requirements", STARTED, model, config=configured("attempts: 2"))

    goals = [offered(request, "requirements", "goals") for request in model.requests]
    assert goals == [["goal-borrow", "goal-return"], None, None]
    assert len({request.key for request in model.requests}) == 3
    assert drafted.failure is None


async def test_a_later_output_sees_and_may_cite_what_its_sibling_wrote():
    model = Script(GOOD, release("req-search"))

    drafted = await run("scope", PLANNED, model)

    assert "req-search" in offered(model.requests[1], "releases", "requirements")
    assert "req-search" in model.requests[1].context
    assert drafted.changes.keys() == {path("requirements"), path("roadmap")}


async def test_a_failing_last_output_lands_nothing():
    drafted = await run("scope", PLANNED, Script(GOOD, *[release("req-nope")] * 3))

    assert drafted.changes == {}
    assert [attempt.output for attempt in drafted.trace.attempts[:2]] == ["requirements", "roadmap"]


async def test_an_answer_with_no_edits_changes_nothing():
    drafted = await run("requirements", WRITTEN, Script({}))

    assert (drafted.failure, drafted.changes) == (None, {})


async def test_a_revision_leaves_the_other_items_byte_for_byte():
    drafted = await run("requirements", WRITTEN, Script(GOOD))

    assert drafted.changes[path("requirements")].decode().startswith(REQUIREMENTS)


async def test_dates_are_set_by_the_host():
    decision = {"id": "decision-free", "title": "Free", "options": ["a", "b"], "choice": "a"}

    drafted = await run("requirements", WRITTEN, Script({"decisions": [decision]}))

    assert result(drafted).entries["decision-free"].item.decided == TODAY


async def test_a_fault_already_in_the_file_is_given_first_and_must_be_corrected():
    spec = specification(brief=BRIEF, requirements=REQUIREMENTS + "    depends_on: [req-gone]\n")
    model = Script({}, requirements("req-reserve", depends_on=[]))

    drafted = await run("requirements", spec, model)

    assert "req-gone" in model.said(0)
    assert [bool(attempt.findings) for attempt in drafted.trace.attempts] == [True, False]


async def test_gaps_and_other_peoples_dangling_links_cause_no_retry():
    old = REQUIREMENTS.replace("goal-return", "goal-gone")
    spec = specification(brief=BRIEF, requirements=old, roadmap=ROADMAP)

    drafted = await run("requirements", spec, Script(requirements() | {"remove": ["req-reserve"]}))

    assert "req-reserve" not in result(drafted).entries


async def test_a_run_may_not_introduce_a_clash_of_ids_but_may_work_beside_one():
    spec = specification(
        brief=BRIEF, requirements=REQUIREMENTS.replace("req-remind", "goal-return")
    )
    repair = requirements("goal-return") | {"remove": ["goal-borrow"]}

    drafted = await run("requirements", spec, Script(requirements("goal-borrow"), repair))

    faulty = [[f.item for f in attempt.findings] for attempt in drafted.trace.attempts]
    assert faulty == [["goal-borrow"], []]


async def test_a_run_adds_five_questions_at_most_over_all_its_outputs():
    first, second = ({"questions": [question(f"q-{n}") for n in ns]} for ns in ("123", "456"))
    model = Script(first, second, {"remove": ["q-6"]})

    drafted = await run("scope", PLANNED, model)

    assert "adds 6 questions" in model.said(2)
    assert len(result(drafted).documents["questions"].entries) == 5


async def test_a_new_question_needs_a_recommended_default():
    model = Script(
        {"questions": [question("q-fee", default="")]}, {"questions": [question("q-fee")]}
    )

    await run("requirements", WRITTEN, model)

    assert "[q-fee] questions[0]: the question has no default" in model.said(1)


@pytest.mark.parametrize("need", ["need-invented", "goal-borrow"])
async def test_a_new_link_into_an_absent_family_is_sent_back(need):
    model = Script(requirements(needs=[need]), requirements(needs=[]))

    drafted = await run("requirements", STARTED, model)

    assert f'[req-search] requirements[0].needs: there is no market yet, so "{need}"' in model.said(
        1
    )
    assert result(drafted).entries["req-search"].links == ()


async def test_a_link_into_an_absent_family_that_a_person_wrote_may_stay():
    spec = specification(brief=BRIEF, requirements=REQUIREMENTS + "    needs: [need-later]\n")

    drafted = await run("requirements", spec, Script(requirements("req-reserve")))

    assert "need-later" in result(drafted).entries["req-reserve"].links


async def test_a_link_may_point_at_a_later_output_of_the_same_run():
    both = "summary: Both\ninstructions: Write both.\noutputs: [requirements, market]\n"
    need = {"needs": [{"id": "need-find", "statement": "Find a tool."}]}
    model = Script(requirements(needs=["need-find"]), need)

    drafted = await run("both", STARTED, model, config=configured(both=both), guidance="Go on.")

    assert result(drafted).entries["req-search"].links == ("need-find",)


async def test_a_stray_removal_costs_a_first_draft_nothing_but_is_queried_in_a_revision():
    stray = GOOD | {"remove": ["toolshed"]}

    first = await run("requirements", STARTED, Script(stray))
    revision = await run("requirements", WRITTEN, Script(stray, GOOD))

    assert "req-search" in result(first).entries
    assert [finding.path for finding in revision.trace.attempts[0].findings] == ["remove[0]"]


async def test_a_run_may_not_answer_a_question_that_it_raises():
    answered, asked = ({"questions": [question("q-fees", answer=text)]} for text in ("Free.", ""))
    model = Script(GOOD | answered, asked)

    drafted = await run("requirements", STARTED, model)

    assert "[q-fees] questions[0]: nobody has been asked" in model.said(1)
    assert result(drafted).entries["q-fees"].item.answer == ""
