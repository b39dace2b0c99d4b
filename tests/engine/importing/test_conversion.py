"""Each kind of document, read as people really write it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.importing.conversion import convert
from tests.engine.importing.documents import KIRO, OPENSPEC, PRD, SPEC_KIT


def by_name(text):
    return {each.aliases[0]: each for each in convert(text).requirements}


def criteria(requirement):
    return [criterion.statement for criterion in requirement.criteria]


def test_spec_kit_ids_count_but_examples_comments_metrics_and_mentions_do_not():
    names = [each.aliases[0] for each in convert(SPEC_KIT).requirements]

    assert names == ["User Story 1", "FR-001", "FR-016a", "NFR-002", "UX-001", "UX-002"]


def test_a_statement_keeps_its_words_its_code_and_its_sub_list():
    requirement = by_name(SPEC_KIT)["FR-016a"]

    assert requirement.statement == (
        "System MUST keep `**/*.json` and show:\n- the last list\n- its age"
    )
    assert (requirement.title, requirement.kind) == ("offline", "functional")


def test_a_user_story_brings_its_priority_its_reason_and_its_scenarios():
    story = by_name(SPEC_KIT)["User Story 1"]

    assert (story.title, story.priority) == ("Borrow a tool", "must")
    assert story.statement == "A member reserves a tool and collects it the same day."
    assert story.rationale == "Nothing else matters without it."
    assert criteria(story) == [
        "Given a free drill, When a member reserves it, Then it is held for four hours.",
        "Given a held drill, When another member asks, Then they join the queue.",
    ]


def test_a_priority_between_the_id_and_its_colon_is_a_priority():
    requirement = by_name(SPEC_KIT)["NFR-002"]

    assert (requirement.priority, requirement.kind, requirement.title) == ("should", "quality", "")


def test_an_early_spec_kit_story_takes_the_scenarios_that_follow_it():
    [story] = convert(
        "### Primary User Story\nA member borrows.\n\n### Acceptance Scenarios\n1. It is held.\n"
    ).requirements

    assert (story.statement, criteria(story)) == ("A member borrows.", ["It is held."])


def test_whatever_is_not_carried_over_is_given_by_line():
    lines = SPEC_KIT.splitlines()

    assert [
        (lines[p.line - 1][:16], lines[p.last_line - 1][:16]) for p in convert(SPEC_KIT).left
    ] == [
        ("**Status**: Draf", "**Status**: Draf"),
        ("**Independent Te", "**Independent Te"),
        ("### Edge Cases", "- What if the sh"),
        ("<!--", "-->"),
        ("- ~~**FR-003**: ", "- ~~**FR-003**: "),
        ("```markdown", "```"),
        ("## Success Crite", "- **SC-001**: Ha"),
        ("## Traceability", "- FR-001: see th"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "- **FR-7:** Members pay online.",
        "* FR-7: Members pay online.",
        "1. __FR-7__ - Members pay online.",
        "- [x] **FR-7** Members pay online.",
        "- ✅ **FR-7** *(added in May)* [US1]: Members pay online.",
        "- **FR-7**\uff1aMembers pay online.",
        "- **FR-7**:\n  Members pay online.",
        "**FR-7: Payment**\n\nMembers pay online.",
        "#### FR-7: Payment\nMembers pay online.",
        "| Id | Text |\n|---|---|\n| FR-7 | Members pay online. |",
    ],
)
def test_an_id_is_found_however_it_is_dressed(text):
    assert by_name(text)["FR-7"].statement == "Members pay online."


def test_a_heading_that_only_groups_requirements_is_not_one():
    assert list(by_name("### FR1: Loans\n- **FR1.1**: Lend.\n- **FR1.2**: Return.\n")) == [
        "FR1.1",
        "FR1.2",
    ]


def test_technical_terms_are_not_ids():
    text = "## Requirements\n- **FR-1**: Store it as:\n  - UTF-8: names\n- **S3**: A bucket.\n"

    [found] = convert(text).requirements

    assert found.statement == "Store it as:\n- UTF-8: names"


def test_a_story_that_cites_every_requirement_does_not_define_them():
    text = "## Stories\n- FR-1: lending\n## Requirements\n- FR-1: The shed MUST lend tools.\n"

    assert [each.statement for each in convert(text).requirements] == ["The shed MUST lend tools."]


def test_an_id_used_twice_by_mistake_gives_both_requirements():
    found = convert("- **FR-001**: Lend.\n- **FR-001**: Return.\n").requirements

    assert [each.statement for each in found] == ["Lend.", "Return."]


def test_kiro_stories_are_statements_and_criteria_keep_their_numbers():
    reminder, fees = convert(KIRO).requirements

    assert reminder.statement == "As a borrower, I want a reminder, so that I return tools on time."
    assert [each.aliases for each in reminder.criteria] == [("1.1",), ("1.2",)]
    assert criteria(reminder)[1].endswith("SHALL tell:\n- the steward")
    assert (fees.title, fees.statement) == ("延滞料金", "管理者として、延滞料金を知りたい。")
    assert criteria(fees) == ["返却が遅れた場合、システムは料金を表示する"]


@pytest.mark.parametrize(
    "listed",
    [
        "| # | Criterion |\n|---|---|\n| 1 | It is held. |\n| 2 | It is freed. |",
        "| Criterion |\n|---|\n| It is held. |\n| It is freed. |",
        "- [ ] It is held.\n- [x] It is freed.",
    ],
)
def test_criteria_are_the_same_however_they_are_listed(listed):
    [found] = convert(f"### Requirement 1\nLend.\n#### Acceptance Criteria\n{listed}").requirements

    assert criteria(found) == ["It is held.", "It is freed."]


def test_lines_with_dotted_numbers_are_a_criterion_each():
    text = "### Requirement 1\nLend.\n#### Acceptance Criteria\n1.1 It is\nheld.\n1.2 It is freed."

    assert criteria(by_name(text)["Requirement 1"]) == ["1.1 It is held.", "1.2 It is freed."]


def test_a_priority_in_a_cell_of_its_own_is_a_priority():
    found = by_name("| Id | Text | Rank |\n|---|---|---|\n| FR-7 | Members pay. | P2 |")["FR-7"]

    assert (found.statement, found.priority) == ("Members pay.", "should")


def test_a_deep_list_is_read_to_its_end():
    assert len(by_name("".join(f"{'  ' * n}- **FR-{n}**: Lend.\n" for n in range(14)))) == 14


def test_kiro_is_known_by_its_shape_in_a_language_that_has_no_word_list():
    [found] = convert(
        "### Vaatimus 4\n\n**Tarina:** Haluan lainata.\n\n#### Ehdot\n\n1. Vaja SHALL lainata\n"
    ).requirements

    assert (found.aliases, criteria(found)) == (("Vaatimus 4",), ["Vaja SHALL lainata"])


def test_openspec_scenarios_are_criteria():
    deposit, refund = convert(OPENSPEC).requirements

    assert deposit.title == "Take a deposit"
    assert criteria(deposit) == [
        "A saw is borrowed\n- WHEN a member borrows a saw\n- THEN 20 pounds are held"
    ]
    assert "Only an example" in refund.statement


def test_untitled_and_repeated_headings_each_give_a_requirement():
    text = "### Requirement:\nOne.\n### Requirement: A\nTwo.\n### Requirement: A\nThree.\n"

    assert [each.statement for each in convert(text).requirements] == ["One.", "Two.", "Three."]


def test_what_an_openspec_change_removes_is_reported_and_not_imported():
    conversion = convert("## REMOVED Requirements\n### Requirement: Fax\nNobody has one.\n")

    assert not conversion.requirements
    assert [passage.heading for passage in conversion.left] == ["REMOVED Requirements"]


def test_prose_holds_no_requirement():
    assert not convert(PRD).requirements


@pytest.mark.parametrize("text", [SPEC_KIT, KIRO, OPENSPEC])
def test_windows_line_ends_and_no_break_spaces_change_nothing(text):
    assert convert(text.replace("\n", "\r\n").replace(" ", "\xa0")) == convert(text)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from((SPEC_KIT + KIRO + OPENSPEC).splitlines()), max_size=25))
def test_in_any_jumble_a_line_is_either_carried_over_or_reported(lines):
    conversion = convert("\n".join(lines))

    carried = "".join(each.model_dump_json() for each in conversion.requirements)
    reported = {n for each in conversion.left for n in range(each.line, each.last_line + 1)}
    for number, line in enumerate(lines, 1):
        for word in ("drill", "steward", "reminder", "saw", "phone", "free tools", "its age"):
            assert word not in line or word in carried or number in reported
