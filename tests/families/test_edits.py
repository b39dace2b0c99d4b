"""A model's answer applied to the specification."""

from datetime import date
from random import Random
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from families.brief import Brief
from families.edits import UnusableEdits, apply_edits, edits_schema
from families.market import Market
from families.registry import FAMILIES
from families.requirements import Requirements
from families.roadmap import Roadmap
from tests.families.typist import specification

TODAY = date(2027, 1, 2)
PATH = "specifications/requirements.yaml"
NOTHING = specification()
ONE = specification(
    requirements="""\
    requirements:
      - id: a # ours
        aliases: [FR-1]
        statement: >
          Old
        goals: [g1, g2]
        x-points: 3
        origin: docs/a.md
        quote: As written
        criteria:
          - {id: c1, statement: One, x-test: test_one}
          - {id: c2, statement: Two}
    """
)


def applied(spec, *families, **answer):
    return spec.changed(apply_edits(spec, families, answer, TODAY))


def refusal(spec, family, answer):
    with pytest.raises(UnusableEdits) as caught:
        apply_edits(spec, [family], answer, TODAY)
    return caught.value.findings


def requirement(name, statement="S", **fields):
    return {"id": name, "statement": statement, **fields}


def ids(items):
    return [item.id for item in items]


def test_revising_3_of_200_leaves_the_other_197_byte_for_byte():
    def file(revised):
        return "requirements:\r\n" + "".join(
            f"# about {n}\r\n-  id:  'r{n}'\r\n"
            f"   statement: {'New' if n in revised else 'Old'} # why\r\n"
            for n in range(200)
        )

    spec = specification(requirements=file([]).encode())
    answer = {"requirements": [requirement(f"r{n}", "New") for n in (0, 77, 199)], "remove": []}

    assert apply_edits(spec, ["requirements"], answer, TODAY) == {PATH: file([0, 77, 199]).encode()}


def test_a_replaced_item_keeps_what_the_model_does_not_write():
    criteria = [requirement("c1", "First"), requirement("c3", "Three")]
    item = requirement("a", "New", goals=[], criteria=criteria, aliases=[], origin="", quote="")

    assert applied(ONE, "requirements", requirements=[item]).files[PATH].decode() == dedent("""\
        requirements:
          - id: a # ours
            aliases: [FR-1]
            statement: New
            x-points: 3
            origin: docs/a.md
            quote: As written
            criteria:
              - {id: c1, statement: First, x-test: test_one}
              - id: c3
                statement: Three
        """)


def test_a_quote_is_written_only_when_it_was_asked_for():
    answer = {"requirements": [requirement("a", quote="Other")]}

    assert b"quote: Other" in apply_edits(ONE, ["requirements"], answer, TODAY, quotes=True)[PATH]


def test_an_answer_that_only_shuffles_or_repeats_changes_nothing():
    criteria = [requirement("c2", "Two"), requirement("c1", " One\n")]
    item = requirement("a", "Old", goals=["g2", "g1", "g2"], criteria=criteria)
    answer = {"requirements": [item], "decisions": [], "remove": []}

    assert apply_edits(ONE, ["requirements", "decisions"], answer, TODAY) == {}


def test_a_null_header_field_is_unchanged_and_an_empty_one_is_cleared():
    spec = specification(brief="product: Slipway\nproblem: Phones\n")

    assert applied(spec, "brief", product=None, problem="").get(Brief) == Brief(product="Slipway")


def test_new_items_go_in_id_order_with_numbers_read_as_numbers():
    spec = applied(
        NOTHING, "requirements", requirements=[requirement("FR-10"), requirement("FR-2")]
    )

    spec = applied(spec, "requirements", requirements=[requirement("FR-9"), requirement("AB")])

    assert ids(spec.get(Requirements).requirements) == ["AB", "FR-2", "FR-9", "FR-10"]


@pytest.mark.parametrize(
    ("follows", "remove", "expected"),
    [
        ({"x": ""}, [], "xabc"),
        ({"y": "x", "x": "a"}, [], "axybc"),
        ({"b": "a", "x": "a"}, [], "axbc"),
        ({"a": "c"}, [], "bca"),
        ({"x": "b"}, ["b"], "axc"),
        ({"x": None, "b": None}, [], "abcx"),
    ],
)
def test_a_release_goes_after_the_one_it_names(follows, remove, expected):
    spec = specification(
        roadmap="releases:\n" + "".join(f"- {{id: {n}, name: R}}\n" for n in "abc")
    )
    releases = [{"id": name, "name": "R", "after": after} for name, after in follows.items()]

    roadmap = applied(spec, "roadmap", releases=releases, remove=remove).get(Roadmap)

    assert ids(roadmap.releases) == list(expected)


@pytest.mark.parametrize("after", ["nowhere", "x"])
def test_a_release_that_follows_nothing_real_is_refused(after):
    [finding] = refusal(
        NOTHING, "roadmap", {"releases": [{"id": "x", "name": "R", "after": after}]}
    )

    assert (finding.item, finding.path) == ("x", "releases[0].after")


def test_an_item_or_a_criterion_is_removed_by_its_id():
    assert list(applied(ONE, "requirements", remove=["c1"]).entries) == ["a", "c2"]
    assert not applied(ONE, "requirements", remove=["a"]).entries


def test_removing_and_writing_a_repeated_id_leaves_one_item():
    spec = specification(requirements="requirements:\n" + "- {id: a, statement: S}\n" * 2)

    spec = applied(spec, "requirements", requirements=[requirement("a")], remove=["a"])

    assert ids(spec.get(Requirements).requirements) == ["a"]


def test_the_host_sets_the_dates():
    spec = specification(market="recorded: 2026-01-01\nsources: [{id: s1, accessed: 2026-01-01}]")
    sources = [{"id": name, "title": "T", "accessed": "1999-01-01"} for name in ("s1", "s2")]

    market = applied(spec, "market", recorded="1999-01-01", sources=sources).get(Market)

    assert (market.recorded, market.next_review) == (TODAY, date(2027, 7, 1))
    assert [source.accessed for source in market.sources] == [date(2026, 1, 1), TODAY]
    assert applied(spec, "market", sources=[{"id": "s1"}]).files == spec.files


def test_a_link_in_other_capitals_is_mended_and_an_unknown_one_is_left_for_the_check():
    spec = specification(brief="product: P\ngoals: [{id: G-1, statement: S}]")
    item = requirement("a", goals=["g-1", "nope"], priority="Must")

    [written] = applied(spec, "requirements", requirements=[item]).get(Requirements).requirements

    assert (written.goals, written.priority) == (("G-1", "nope"), "must")


@pytest.mark.parametrize(
    ("family", "answer", "expected"),
    [
        ("requirements", [], "one JSON object"),
        ("requirements", {"requirement": []}, 'did you mean "requirements"?'),
        ("requirements", {"requirements": "a"}, "requirements: expected a list"),
        ("requirements", {"requirements": [{"id": "b"}]}, "requirements[0].statement"),
        ("requirements", {"requirements": [requirement("b", goal=[])]}, 'did you mean "goals"?'),
        ("requirements", {"requirements": [requirement("b")] * 2}, '"b" is written twice'),
        (
            "requirements",
            {"requirements": [requirement("b", criteria=[requirement("b")])]},
            "twice",
        ),
        (
            "requirements",
            {"remove": ["c11"]},
            'remove[0]: nothing in requirements has the id "c11"',
        ),
        ("requirements", {"remove": "a"}, "expected a list of ids"),
        ("brief", {"product": None, "problem": "Phones"}, '"product" is required'),
        ("market", {"segments": [{"id": "s", "size_low": -5}]}, "segments[0].size_low"),
    ],
)
def test_an_unusable_answer_is_refused_with_the_place_and_the_cause(family, answer, expected):
    assert expected in str(refusal(ONE, family, answer)[0])


def test_a_refusal_has_at_most_20_findings_and_they_name_their_items():
    findings = refusal(NOTHING, "requirements", {"requirements": [{"id": n} for n in "abcde" * 9]})

    assert (len(findings), findings[0].item) == (20, "a")


def test_an_unreadable_file_is_never_written_over():
    spec = specification(decisions="decisions: [")

    assert apply_edits(spec, ["decisions"], {"decisions": []}, TODAY) == {}
    assert refusal(spec, "decisions", {"decisions": [{"id": "d"}]})[0].rule == "unreadable-yaml"


def sample(schema, random):
    """Any answer that a provider could give under a schema."""
    if "anyOf" in schema:
        return sample(random.choice(schema["anyOf"]), random)
    if schema["type"] == "object":
        return {name: sample(each, random) for name, each in schema["properties"].items()}
    if schema["type"] == "array":
        return [sample(schema["items"], random) for _ in range(random.choice([0, 1, 1, 2]))]
    texts = ["", " ", "~", "a: b\n", "\ud800", "\x00", *(f"id-{number}" for number in range(200))]
    odd = random.random() < 0.2
    choices = {"string": texts[:6] if odd else texts, "integer": [-1, 0, 7], "null": [None]}
    return random.choice(schema.get("enum") or choices[schema["type"]])


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(st.sampled_from(list(FAMILIES)), st.integers().map(Random))
def test_any_answer_that_fits_the_schema_gives_a_readable_file_or_findings(family, random):
    spec = NOTHING
    for _ in range(3):
        answer = sample(edits_schema([family], spec), random)
        answer["remove"] = [name for name in spec.entries if random.random() < 0.2]
        try:
            spec = applied(spec, family, **answer)
        except UnusableEdits:
            continue
        assert all(document.value for document in spec.documents.values())


def test_a_criterion_that_moves_to_another_requirement_takes_the_teams_keys_along():
    moved = requirement("b", criteria=[{"id": "c1", "statement": "One"}])

    after = applied(ONE, "requirements", requirements=[requirement("a", criteria=[]), moved])

    entry = after.entries["c1"]
    assert (entry.parent, entry.item.model_extra) == ("b", {"x-test": "test_one"})
