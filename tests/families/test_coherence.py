"""The report as a whole: what is checked, what is counted, and how findings are worded."""

from datetime import date

import pytest

from families.coherence import check, faults
from families.registry import FAMILIES
from families.specification import Specification
from tests.samples import (
    BRIEF,
    DOMAIN,
    MARKET,
    QUESTIONS,
    REQUIREMENTS,
    ROADMAP,
    files,
    toolshed,
)

OPEN_QUESTION = QUESTIONS.replace("    answer: Seven days.\n", "")


def rules(spec, **known):
    return [(finding.rule, finding.item) for finding in check(spec, **known).findings]


def test_a_whole_specification_has_no_findings():
    known = {"http://www.example.org/survey/"}
    report = check(toolshed(), today=date(2026, 9, 1), known_addresses=known)
    assert (report.findings, report.unchecked) == ([], [])
    assert all(answer.met == answer.total for answer in report.coverage)


@pytest.mark.parametrize("family", FAMILIES)
def test_an_unreadable_family_is_reported_and_never_taken_for_empty(family):
    [finding] = check(toolshed(**{family: "\n\nkey: a: b"})).findings
    assert (finding.file, finding.line) == (f"specifications/{family}.yaml", 3)


def test_an_absent_family_is_not_checked_but_an_empty_one_is():
    absent, empty = check(toolshed(market=None)), check(toolshed(market=""))
    assert (absent.findings, absent.unchecked) == ([], ["market"])
    assert ([f.item for f in empty.dangling], empty.unchecked) == (["req-reserve-tool"], [])


def test_every_dangling_link_is_named_with_its_line_and_a_suggestion():
    typed = REQUIREMENTS.replace("goal-tools-return", "goal-return").replace("need-short", "zzzzzz")
    first, second = check(toolshed(requirements=typed)).dangling
    assert str(first) == (
        'requirements[2].goals[0]: no goal "goal-return" in the brief; '
        'did you mean "goal-tools-return"?'
    )
    assert "goal-return" in typed.splitlines()[first.line - 1]
    assert "zzzzzz" in typed.splitlines()[second.line - 1]
    assert "did you mean" not in second.message


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        ("persona-keeper", "belongs to the personas of the brief"),
        ("a, b", "as a list: [a, b]"),
        ("G-2", 'did you mean "goal-tools-return"?'),
    ],
)
def test_advice_fits_the_mistake(link, advice):
    brief = BRIEF.replace("id: goal-tools-return", "id: goal-tools-return\n    aliases: G-2")
    typed = REQUIREMENTS.replace("[goal-tools-return]", link)
    [finding] = check(toolshed(brief=brief, requirements=typed)).dangling
    assert advice in finding.message


def test_thousands_of_dangling_links_are_all_reported():
    goals = "".join(f"- {{id: goal-{n}-x, statement: s}}\n" for n in range(2000))
    rows = "".join(f"- {{id: r{n}, statement: s, goals: goal-{n}-y}}\n" for n in range(2000))
    texts = files(brief=f"product: P\ngoals:\n{goals}", requirements=f"requirements:\n{rows}")
    found = faults(Specification(texts))
    assert len(found) == 2000
    assert 'did you mean "goal-17-x"?' in found[17].message


def test_a_link_to_any_item_is_checked():
    questions = QUESTIONS.replace("req-reserve-tool", "req-gone")
    assert rules(toolshed(questions=questions)) == [("dangling-reference", "question-loan-length")]


def test_a_finding_inside_an_item_names_the_item():
    [finding] = check(toolshed(domain=DOMAIN.replace("role: shared", "role: main"))).findings
    assert (finding.item, finding.path) == ("resource-loan", "resources[0].owners[1].role")


def test_a_clash_between_families_is_a_gap_that_counts_as_a_fault():
    spec = toolshed(domain=DOMAIN.replace("term-locker", "goal-tools-return"))
    assert [f.file for f in faults(spec)] == [spec.path_of("brief"), spec.path_of("domain")]
    assert check(spec).gaps == faults(spec)


def test_faults_leave_out_gaps():
    report = check(spec := toolshed(brief="product: Toolshed"))
    assert report.gaps
    assert faults(spec) == report.dangling != []


def test_coverage_shows_its_denominator():
    report = check(toolshed(brief=BRIEF.replace("metrics:", "  - {id: g, statement: s}\nmetrics:")))
    assert "2 of 3 goals have a requirement" in [answer.sentence for answer in report.coverage]


def test_coverage_of_one_thing_is_in_the_singular():
    spec = Specification(files(brief="product: P\ngoals: [{id: g, statement: s}]"))
    assert [answer.sentence for answer in check(spec).coverage] == ["0 of 1 goal has a metric"]


def test_a_link_to_a_requirement_that_is_gone_covers_nothing():
    found = {rule for rule, _ in rules(toolshed(requirements="requirements: []"))}
    assert {"unused-resource", "step-without-requirement"} <= found


def test_a_deferred_item_is_still_a_gap_and_shows_its_reason():
    roadmap = ROADMAP.partition("  - id: release-town")[0]
    roadmap += "deferrals: [{id: later, items: req-quick-search, reason: Few tools; no need.}]"
    [gap] = check(toolshed(roadmap=roadmap)).findings
    assert (gap.kind, gap.item, gap.deferred) == ("gap", "req-quick-search", True)
    assert gap.message.endswith("is unscheduled; deferred: Few tools; no need.")


def test_an_unscheduled_must_have_is_reported_once_and_holds_up_what_depends_on_it():
    assert rules(toolshed(roadmap=ROADMAP.replace("req-reserve-tool, ", ""))) == [
        ("unplanned-must-have", "req-reserve-tool"),
        ("scheduled-before-dependency", "release-pilot"),
    ]


def test_staleness_needs_a_date_and_names_what_rests_on_it():
    assert rules(toolshed()) == []
    assert rules(toolshed(), today=date(2027, 3, 1)) == [("review-overdue", None)]
    _, claim, source = check(toolshed(), today=date(2027, 3, 2)).findings
    assert (claim.rule, source.rule) == ("stale-claim", "stale-source")
    assert claim.message.endswith("supports segment-renters, need-short-loan, req-reserve-tool")


def test_an_empty_set_of_known_addresses_is_checked_and_none_is_not():
    assert rules(toolshed(), known_addresses=set()) == [("unknown-address", "source-survey")]
    assert rules(toolshed(market=MARKET.replace("/survey", "/any")), known_addresses=None) == []


@pytest.mark.parametrize(
    ("blocks", "status", "blocking"),
    [
        ("req-reserve-tool", "planned", True),
        ("ac-one-reservation", "planned", True),
        ("req-quick-search", "planned", False),
        ("req-quick-search", "shipped", True),
        ("req-reserve-tool", "shipped", False),
    ],
)
def test_an_open_question_matters_when_it_blocks_the_next_release(blocks, status, blocking):
    spec = toolshed(
        questions=OPEN_QUESTION.replace("req-reserve-tool", blocks),
        roadmap=ROADMAP.replace("name: Pilot", f"name: Pilot\n    status: {status}"),
    )
    assert rules(spec) == [("blocking-question", "question-loan-length")] * blocking


def test_a_finding_keeps_its_key_when_lines_move_and_advice_changes():
    typed = REQUIREMENTS.replace("goal-tools-return", "goal-return")
    moved = typed.replace("requirements:\n", "requirements:\n  - {id: r, statement: s}\n")
    brief = BRIEF.replace("goal-tools-return", "on-time")
    [before], [after] = (
        faults(toolshed(requirements=typed)),
        faults(toolshed(requirements=moved, brief=brief, roadmap=None)),
    )
    [other] = faults(toolshed(requirements=typed.replace("goal-return", "goal-other")))
    assert (before.path, before.message) != (after.path, after.message)
    assert before.key == after.key != other.key
