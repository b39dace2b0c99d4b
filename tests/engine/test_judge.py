from itertools import permutations

import pytest

from bot.engine.judge import NO_INTENT, judge, reconsider
from bot.engine.model import Answer, ModelError
from tests.engine.support import (
    BRIEF,
    REQUIREMENTS,
    UNREADABLE,
    Script,
    assignment,
    configured,
    specification,
)

PLAYBOOK = configured().playbooks["requirements"]
CRITERIA = [criterion.id for criterion in PLAYBOOK.criteria]
SPEC = specification(intent="Lend tools.", brief=BRIEF, requirements=REQUIREMENTS)


def said(criterion, verdict="pass", rationale="Fine.", items=()):
    return {"criterion": criterion, "verdict": verdict, "rationale": rationale, "items": items}


async def judged(*opinions):
    return await judge(PLAYBOOK, SPEC, assignment(), Script({"verdicts": opinions}))


async def test_the_judge_gets_the_values_the_creators_words_and_the_report_apart():
    model = Script({"verdicts": []})
    names_no_context = PLAYBOOK.model_copy(update={"context": ()})

    judgment = await judge(names_no_context, SPEC, assignment(), model)

    values, evidence = model.requests[0].context.split('<material name="computed evidence">')
    assert "Lend tools." in values
    assert "A member reserves a free tool." in values
    assert "2 of 2 goals" in evidence
    assert not judgment.without_intent
    assert NO_INTENT not in model.said(0)


@pytest.mark.parametrize(("guidance", "told"), [("", True), ("Keep it small.", False)])
async def test_with_no_creator_input_the_judge_and_the_reader_are_told(guidance, told):
    model = Script({"verdicts": []})
    spec = specification(brief=BRIEF, requirements=REQUIREMENTS)

    judgment = await judge(PLAYBOOK, spec, assignment(guidance=guidance), model)

    assert judgment.without_intent == (NO_INTENT in model.said(0)) == told
    assert guidance in model.said(0)


async def test_the_schema_and_the_prompt_come_from_the_criteria():
    model = Script({"verdicts": []})

    await judge(PLAYBOOK, SPEC, assignment(), model)

    fields = model.requests[0].schema["properties"]["verdicts"]["items"]["properties"]
    assert fields["criterion"]["enum"] == CRITERIA
    assert fields["verdict"]["enum"] == ["pass", "concern", "indeterminate", "gap"]
    assert f"- gap: {PLAYBOOK.criteria[0].gap_when}" in model.said(0)


async def test_verdicts_come_in_declared_order_and_an_omitted_one_is_indeterminate():
    judgment = await judged(said(CRITERIA[3], "concern"), said(CRITERIA[0].upper(), "Pass"))

    assert [verdict.criterion for verdict in judgment.verdicts] == CRITERIA
    grades = [verdict.verdict for verdict in judgment.verdicts]
    assert grades == ["pass", "indeterminate", "indeterminate", "concern"]
    assert "no verdict" in judgment.verdicts[1].rationale
    assert judgment.overall == "indeterminate"


async def test_a_repeated_criterion_keeps_the_worst_verdict_and_every_rationale_in_any_order():
    opinions = [said("testable", grade, f"A {grade}.") for grade in ("pass", "gap", "concern")]

    [verdict] = {(await judged(*order)).verdicts[0] for order in permutations(opinions)}

    assert (verdict.verdict, verdict.rationale) == ("gap", "A gap.\n\nA concern.\n\nA pass.")


async def test_a_verdict_lists_only_real_ids():
    judgment = await judged(said("testable", "gap", items=["req-nope", "req-remind", "req-remind"]))

    assert judgment.verdicts[0].items == ("req-remind",)
    assert judgment.overall == "gap"


@pytest.mark.parametrize(
    ("trouble", "reason"),
    [
        (ModelError("The key was refused."), "The key was refused."),
        (Answer('{"verdicts": []}', "truncated"), "cut off"),
        (Answer("Looks good!"), "did not follow the schema"),
        ({"verdicts": [said("testable", "superb")]}, "verdicts[0].verdict"),
        ({"verdicts": [said("testable"), said("beauty")]}, 'unknown criterion, "beauty"'),
    ],
)
async def test_any_failure_is_skipped_with_its_reason(trouble, reason):
    judgment = await judge(PLAYBOOK, SPEC, assignment(), Script(trouble))

    assert reason in judgment.skipped
    assert (judgment.verdicts, judgment.overall) == ((), None)


@pytest.mark.parametrize(
    ("playbook", "spec", "reason"),
    [
        (PLAYBOOK.model_copy(update={"criteria": ()}), SPEC, "no criteria"),
        (PLAYBOOK, specification(brief=BRIEF), "does not exist"),
        (PLAYBOOK, specification(brief=BRIEF, requirements=UNREADABLE), "cannot be read"),
    ],
)
async def test_with_nothing_to_judge_no_call_is_made(playbook, spec, reason):
    assert reason in (await judge(playbook, spec, assignment(), Script())).skipped


async def test_reconsidering_weighs_the_objection_on_that_one_criterion():
    model = Script({"verdicts": [said("testable", "pass", "You are right.")]})
    appeal = "req-remind", "Which day?", "Due dates are whole days."

    judgment = await reconsider(PLAYBOOK, "testable", *appeal, SPEC, assignment(), model)

    assert [(v.criterion, v.verdict) for v in judgment.verdicts] == [("testable", "pass")]
    assert all(part in model.said(0) for part in appeal)
    assert "relevant-links" not in model.said(0)


async def test_a_criterion_that_is_gone_cannot_be_reconsidered():
    judgment = await reconsider(PLAYBOOK, "old", None, "", "No.", SPEC, assignment(), Script())

    assert 'no longer has the criterion "old"' in judgment.skipped
