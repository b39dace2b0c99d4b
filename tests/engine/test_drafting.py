import json

import pytest

from bot.engine.drafting import draft
from bot.engine.model import Answer, Usage
from bot.engine.playbook import Playbook
from bot.engine.refusal import Refusal
from families.findings import Finding
from families.specification import Specification
from tests.engine.support import (
    BRIEF,
    REQUIREMENTS,
    ROADMAP,
    UNREADABLE,
    Script,
    assignment,
    path,
    requirements,
    result,
    run,
    specification,
)

STARTED = specification(brief=BRIEF)
PLANNED = specification(brief=BRIEF, requirements=REQUIREMENTS, roadmap=ROADMAP)
GOOD = requirements(goals=["goal-borrow"])


@pytest.mark.parametrize("old", [REQUIREMENTS, UNREADABLE])
async def test_fresh_starts_from_nothing_and_replaces_the_file_under_its_own_name(old):
    file = "specifications/requirements.yml"
    spec = Specification({**STARTED.files, file: old.encode()})
    model = Script(GOOD)

    drafted = await run("requirements", spec, model, fresh=True)

    assert "req-reserve" not in model.requests[0].context
    assert list(drafted.changes) == [file]
    assert [e.id for e in result(drafted).documents["requirements"].entries] == ["req-search"]


async def test_fresh_does_not_take_no_edits_for_an_answer():
    drafted = await run("roadmap", PLANNED, Script({}, {}, {}), fresh=True)

    assert "leaves roadmap unwritten" in str(drafted.trace.attempts[-1].findings[0])


async def test_half_an_answer_is_kept_out_of_the_history():
    model = Script(Answer('{"requirements": [{"id": "req-half', "truncated"), GOOD)

    await run("requirements", STARTED, model)

    assert not any("req-half" in turn.text for turn in model.requests[1].turns)


async def test_every_output_is_resolved_before_any_call():
    spec = specification(brief=BRIEF, requirements=REQUIREMENTS, roadmap=UNREADABLE)

    with pytest.raises(Refusal, match=r"roadmap\.yaml cannot be read"):
        await run("scope", spec, Script())


@pytest.mark.parametrize(
    ("texts", "guidance"), [({"intent": "Lend tools."}, ""), ({}, "Lend tools.")]
)
async def test_either_guidance_or_intent_is_enough_for_a_brief(texts, guidance):
    model = Script({"product": "Toolshed"})

    drafted = await run("brief", specification(**texts), model, guidance=guidance)

    assert "Lend tools." in model.requests[0].context + model.said(0)
    assert list(drafted.changes) == [path("brief")]


async def test_a_first_brief_with_nothing_to_go_on_is_refused_before_any_call():
    with pytest.raises(Refusal, match="nothing to draft the brief from"):
        await run("brief", specification(intent=" \n"), Script())


async def test_a_command_can_bring_its_own_playbook_task_material_and_check():
    def quoted(spec):
        if spec.entries["req-search"].item.quote != "Find tools":
            return [
                Finding("quote", "invalid", path("requirements"), 1, None, "", "no such passage")
            ]
        return []

    model = Script(requirements(quote="Made up"), requirements(quote="Find tools"))
    given = assignment(task="Carry it over.", material={"prd.md": "Find tools"})
    playbook = Playbook(name="import", outputs=("requirements",))
    progress = []

    drafted = await draft(
        playbook, STARTED, given, model, progress.append, quotes=True, check=quoted
    )

    assert "Carry it over." in model.said(0)
    assert "Find tools" in model.requests[0].context
    assert "no such passage" in model.said(1)
    assert progress == ["Drafting requirements", "Drafting requirements, attempt 2 of 3"]
    assert drafted.failure is None


async def test_the_trace_adds_up_every_call():
    paid = {"usage": Usage(100, 10, 5), "cost": 0.25, "seconds": 2.0, "model": "scripted"}
    model = Script(Answer("", "truncated", **paid), Answer(json.dumps(GOOD), **paid))

    trace = (await run("requirements", STARTED, model)).trace

    assert (trace.usage, trace.cost, trace.seconds) == (Usage(200, 20, 10), 0.5, 4.0)
    assert (trace.sources, trace.models) == (("brief",), ("scripted",))
