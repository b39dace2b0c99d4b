from dataclasses import replace

import pytest

from bot.engine.gate import gate
from bot.engine.landing import land
from bot.engine.refusal import Refusal
from families.coherence import check
from tests.engine.support import (
    BRIEF,
    REQUIREMENTS,
    UNREADABLE,
    Script,
    path,
    question,
    requirements,
    run,
    specification,
)

WRITTEN = specification(brief=BRIEF, requirements=REQUIREMENTS)
FILE = path("requirements")
DANGLING = REQUIREMENTS.replace("goal-return", "goal-gone").encode()


async def test_a_draft_lands_over_hand_written_content_with_derived_files_and_no_record():
    landing = land(await run("requirements", WRITTEN, Script(requirements())), WRITTEN)

    derived = landing.changes.keys() - {FILE}
    assert {"specifications/README.md", "specifications/coherence.md"} <= derived
    assert all(name.endswith(".md") for name in derived)
    assert landing.after.entries.keys() - landing.before.entries.keys() == {"req-search"}


async def test_a_draft_that_changes_nothing_lands_nothing_not_even_derived_files():
    assert land(await run("requirements", WRITTEN, Script({})), WRITTEN).changes == {}


async def test_a_fresh_draft_replaces_an_unreadable_file():
    spec = specification(brief=BRIEF, requirements=UNREADABLE)

    landing = land(await run("requirements", spec, Script(requirements()), fresh=True), spec)

    assert "req-search" in landing.after.entries


@pytest.mark.parametrize(
    "file",
    [
        "README.md",
        ".github/workflows/ci.yml",
        "/specifications/brief.yaml",
        "specifications/../brief.yaml",
        "specifications-old/brief.yaml",
        "specifications/notes.md",
    ],
)
@pytest.mark.parametrize("content", [BRIEF.encode(), None])
def test_the_gate_refuses_any_path_that_is_not_the_specifications(file, content):
    with pytest.raises(Refusal, match="writes nowhere else"):
        gate(WRITTEN, {file: content})


@pytest.mark.parametrize("text", [UNREADABLE, REQUIREMENTS.replace("req-remind", "req-reserve")])
def test_the_gate_refuses_a_changed_file_that_is_invalid(text):
    with pytest.raises(Refusal) as refused:
        gate(WRITTEN, {FILE: text.encode()})

    assert {(f.file, f.kind) for f in refused.value.findings} == {(FILE, "invalid")}


def test_a_merge_result_may_dangle_and_may_sit_beside_a_broken_file():
    spec = specification(brief=BRIEF, requirements=REQUIREMENTS, roadmap=UNREADABLE)

    assert gate(spec, {FILE: DANGLING})[FILE] == DANGLING


def test_the_gate_recomputes_derived_files_whatever_it_is_handed():
    assert gate(WRITTEN, {"specifications/coherence.md": b"All is well."}) == gate(WRITTEN, {})


async def test_landing_does_not_trust_the_loop():
    drafted = await run("requirements", WRITTEN, Script({}))

    with pytest.raises(Refusal) as refused:
        land(replace(drafted, changes={FILE: DANGLING}), WRITTEN)

    assert "goal-gone" in str(refused.value.findings[0])


async def test_a_persons_change_meanwhile_stays_and_the_rest_lands():
    edits = requirements("req-reserve", goals=["goal-borrow"], priority="must")
    drafted = await run("requirements", WRITTEN, Script(edits))
    moved = WRITTEN.changed({FILE: REQUIREMENTS.replace("a free", "any").encode()})

    landing = land(drafted, moved)

    item = landing.after.entries["req-reserve"].item
    assert (item.statement, item.priority) == ("A member reserves any tool.", "must")
    assert [(c.item, c.field) for c in landing.conflicts] == [("req-reserve", "statement")]


async def test_a_link_that_a_person_broke_meanwhile_lands_and_is_reported():
    drafted = await run("requirements", WRITTEN, Script(requirements(goals=["goal-return"])))
    moved = WRITTEN.changed({path("brief"): BRIEF.replace("goal-return", "goal-back").encode()})

    assert "req-search" in [finding.item for finding in check(land(drafted, moved).after).dangling]


async def side_by_side(term_id):
    roadmap = {"releases": [{"id": "pilot", "name": "Pilot"}], "questions": [question("q-when")]}
    term = {"id": term_id, "name": "Loan", "definition": "A tool that is out."}
    domain = {"glossary": [term], "questions": [question("q-who")]}
    first = await run("roadmap", WRITTEN, Script(roadmap))
    second = await run("domain", WRITTEN, Script(domain))
    return land(second, land(first, WRITTEN).after)


async def test_drafts_made_side_by_side_keep_each_others_questions():
    landing = await side_by_side("term-loan")

    assert {"pilot", "term-loan", "q-when", "q-who"} <= landing.after.entries.keys()
    assert landing.conflicts == ()


async def test_drafts_made_side_by_side_may_not_introduce_a_clash_of_ids():
    with pytest.raises(Refusal) as refused:
        await side_by_side("pilot")

    assert [finding.item for finding in refused.value.findings] == ["pilot"]
