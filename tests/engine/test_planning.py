import pytest

from bot.engine.planning import board, plan
from bot.engine.refusal import Refusal
from tests.engine.support import BRIEF, REQUIREMENTS, UNREADABLE, configured, specification


def test_all_runs_in_dependency_order_and_nothing_needs_the_market():
    steps = plan(configured(), specification(), "all")

    both = ("brief", "requirements")
    assert [(step.playbook.name, step.waits_for, step.needs) for step in steps] == [
        ("brief", (), ()),
        ("market", ("brief",), ("brief",)),
        ("requirements", ("brief", "market"), ("brief",)),
        ("journeys", both, both),
        ("domain", both, both),
        ("roadmap", both, both),
    ]


def test_a_repository_chooses_what_all_means():
    steps = plan(configured("all: [brief, requirements]"), specification(), "ALL")

    assert [step.playbook.name for step in steps] == ["brief", "requirements"]


def test_the_board_is_read_from_hand_written_files_alone():
    rows = board(configured(), specification(brief=BRIEF, market=UNREADABLE))

    assert [(row.playbook.name, row.state, row.blocked_on) for row in rows[:4]] == [
        ("brief", "landed", ()),
        ("market", "blocked", ("specifications/market.yaml (unreadable)",)),
        ("requirements", "ready", ()),
        ("journeys", "blocked", ("requirements",)),
    ]


@pytest.mark.parametrize(
    ("name", "texts", "fresh", "message"),
    [
        ("roadmpa", {}, False, 'no playbook "roadmpa"; did you mean "roadmap"'),
        ("roadmap", {"brief": BRIEF}, False, "Run `generate requirements` first"),
        ("requirements", {"brief": UNREADABLE}, True, r"brief\.yaml cannot be read"),
        ("all", {"roadmap": UNREADABLE}, False, "`generate roadmap --fresh`"),
        ("brief", {"questions": UNREADABLE}, True, r"questions\.yaml cannot be read. Correct it\."),
    ],
)
def test_a_plan_that_could_not_finish_is_refused(name, texts, fresh, message):
    with pytest.raises(Refusal, match=message):
        plan(configured(), specification(**texts), name, fresh=fresh)


def test_an_unreadable_target_is_refused_with_its_line_unless_fresh():
    spec = specification(brief=BRIEF, requirements=REQUIREMENTS + "    colour: red\n")

    with pytest.raises(Refusal) as refused:
        plan(configured(), spec, "requirements")

    assert [finding.line for finding in refused.value.findings] == [9]
    assert len(plan(configured(), spec, "all", fresh=True)) == 6
