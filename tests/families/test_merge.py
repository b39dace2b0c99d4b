"""The three-way merge, on values and on the text that people wrote around them."""

from random import Random
from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from families.merge import Conflict, merge
from families.registry import FAMILIES
from families.specification import Specification
from tests.families.typist import Typist, edit, invent, specification, top_items

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
families = st.sampled_from(list(FAMILIES.values()))
randoms = st.integers().map(Random)


def merged(base, ours, theirs, family="requirements"):
    """Our text after a merge, or None if the file goes, and the conflicts. None is no file."""
    sides = [
        specification(**{} if text is None else {family: text}) for text in (base, ours, theirs)
    ]
    result = merge(*sides)
    document = sides[1].changed(result.changes).documents.get(family)
    return document and document.content.decode(), result.conflicts


def listing(*items, section="requirements"):
    return f"{section}:\n" + "".join(f"  - {{id: {item}}}\n" for item in items)


def releases(names):
    return listing(*(f"{name}, name: R" for name in names), section="releases")


A, B, C = "a, statement: A", "b, statement: B", "c, statement: C"


@seeded
@given(families, randoms)
def test_changes_to_different_items_merge_either_way_round_with_both_sides_comments(family, random):
    old, typist = invent(family, random), Typist(random)
    base = specification(**{family.family: typist.file(old, {})})
    owners = {name: random.choice("otn") for name in top_items(old)}
    expected, notes, sides = top_items(old), {}, []
    for side in "ot":
        own = {name for name, owner in owners.items() if owner == side}
        new = edit(old, random, own)
        items = top_items(new)
        expected = {name: item for name, item in expected.items() if name not in own}
        expected |= {name: item for name, item in items.items() if owners.get(name, side) == side}
        notes[side] = {name: f"{side} {name}" for name in items if random.random() < 0.6}
        habits = typist if random.random() < 0.7 else Typist(random)
        sides.append(specification(**{family.family: habits.file(new, notes[side])}))

    values = []
    for ours, theirs in (sides, sides[::-1]):
        result = merge(base, ours, theirs)
        document = ours.changed(result.changes).documents[family.family]
        assert not result.conflicts
        assert top_items(document.value) == expected
        for name, note in (*notes["o"].items(), *notes["t"].items()):
            for comment in (f"# above {note}", f"# beside {note}"):
                assert document.content.count(comment.encode()) == (name in expected)
        values.append(document.value)
    assert values[0] == values[1]


@seeded
@given(families, randoms)
def test_any_two_changes_give_a_readable_file_and_conflict_the_same_either_way_round(
    family, random
):
    old, typist = invent(family, random), Typist(random)
    values = [old, *(edit(old, random, top_items(old)) for _ in "ot")]
    base, ours, theirs = (specification(**{family.family: typist.file(v, {})}) for v in values)

    there, back = merge(base, ours, theirs), merge(base, theirs, ours)

    assert ours.changed(there.changes).get(family)
    assert {(c.item, c.field, c.ours, c.theirs) for c in there.conflicts} == {
        (c.item, c.field, c.theirs, c.ours) for c in back.conflicts
    }
    if not there.conflicts:
        assert ours.changed(there.changes).get(family) == theirs.changed(back.changes).get(family)


def test_two_branches_each_add_three_items_to_a_list_of_40_and_to_the_same_release():
    def branch(*added):
        ids = [f"req-{number:02}" for number in range(40)] + list(added)
        return specification(
            requirements=listing(*(f"{name}, statement: S" for name in ids)),
            roadmap=f"releases:\n- id: r1\n  name: One\n  requirements: [{', '.join(ids)}]\n",
        )

    ours = branch("req-a", "req-c", "req-e")
    result = merge(branch(), ours, branch("req-b", "req-d", "req-f"))

    assert not result.conflicts
    assert result.changes == branch(*(f"req-{letter}" for letter in "abcdef")).files


def test_one_item_merges_field_by_field_with_links_as_sets_and_criteria_as_items():
    base = dedent("""\
        requirements:
          - id: a
            statement: Old # stale
            goals: [g1, g2]
            criteria:
              - {id: c1, statement: One}
              - {id: c2, statement: Two}
        """)
    ours = base.replace("Old", "Ours").replace("g1, g2", "g2, g3").replace("One", "First")
    theirs = base.replace(" # stale", "\n    x-points: 3 # agreed").replace("g2]", "g2, g4] # why")
    theirs = theirs.replace("c2, statement: Two", "c3, statement: 'Three'")

    assert merged(base, ours, theirs) == (
        dedent("""\
            requirements:
              - id: a
                statement: Ours
                goals: [g2, g3, g4] # why
                criteria:
                  - {id: c1, statement: First}
                  - {id: c3, statement: 'Three'}
                x-points: 3 # agreed
            """),
        (),
    )


def test_a_change_of_comments_alone_merges():
    base = "# Title\nrequirements:\n  - {id: a, statement: A}\n"
    ours = base.replace("# Title", "# Title\n# ours") + "# our end\n"
    theirs = "# New title\nrequirements: # all\n  # why\n  - {id: a, statement: A} # beside\n"

    text, conflicts = merged(base, ours, theirs)

    assert text == theirs.replace("title", "title\n# ours") + "# our end\n"
    assert not conflicts


def test_a_list_that_both_sides_empty_between_them_goes_with_its_items_comments():
    sides = (listing(*ids, section="goals").replace("}", "} # note") for ids in ([A, B], [A], [B]))

    assert merged(*("product: P\n" + side for side in sides), "brief") == ("product: P\n", ())


def test_a_file_that_both_sides_empty_between_them_says_so():
    sides = (listing(*ids) + "...\n" for ids in ([A, B], [A], [B]))

    assert merged(*sides) == ("requirements: []\n...\n", ())


def test_two_values_for_one_field_conflict_and_everything_else_still_merges():
    text, conflicts = merged(listing(A), listing("a, statement: X"), listing("a, statement: Z", B))

    assert text == listing("a, statement: X", B)
    assert conflicts == (Conflict("requirements", "a", "statement", "X", "Z"),)


def test_an_edit_against_a_removal_conflicts_and_ours_stays():
    base, edited, removed = listing(A, B), listing("a, statement: X", B), listing(B)

    assert merged(base, edited, removed) == (edited, (Conflict("requirements", "a", "", "X", ""),))
    assert merged(base, removed, edited) == (removed, (Conflict("requirements", "a", "", "", "X"),))


def test_different_items_given_one_id_are_not_blended():
    ours = listing(A, "b, statement: Ours")

    text, conflicts = merged(listing(A), ours, listing(A, "b, statement: Theirs, goals: [g]"))

    assert (text, [conflict.item for conflict in conflicts]) == (ours, ["b"])


def test_records_without_ids_merge_by_what_they_are_about():
    def rated(first, second):
        ratings = f"[{{capability: c1, level: {first}}}, {{capability: c2, level: {second}}}]"
        return listing(f"rival, ratings: {ratings}", section="competitors")

    sides = rated("absent", "absent"), rated("strong", "absent"), rated("partial", "partial")
    text, [conflict] = merged(*sides, family="market")

    assert text == rated("strong", "partial")
    assert (conflict.item, conflict.field) == ("rival", "ratings")


@pytest.mark.parametrize(
    ("family", "section", "field", "entry"),
    [
        ("decisions", "decisions", "options", "%s"),
        ("journeys", "journeys", "failures", "{condition: %s}"),
        ("domain", "resources", "fields", "{name: %s}"),
        ("domain", "resources", "states", "%s"),
    ],
)
def test_an_entry_with_no_id_is_known_by_its_place_when_it_is_reworded(
    family, section, field, entry
):
    def typed(words):
        return listing(f"a, {field}: [{', '.join(entry % w for w in words)}]", section=section)

    def outcome(ours, theirs):
        text, conflicts = merged(typed("abc"), typed(ours), typed(theirs), family)
        return text, [(conflict.item, conflict.field) for conflict in conflicts]

    assert outcome("axc", "azcd") == (typed("axcd"), [("a", field)])
    assert outcome("ac", "azc") == (typed("ac"), [("a", field)])
    assert outcome("axc", "axcd") == (typed("axcd"), [])
    assert outcome("xbc", "abz") == (typed("xbz"), [])


def test_a_layout_that_cannot_be_merged_in_place_conflicts_and_is_left_alone():
    base = 'requirements:\n- id: a\n  statement: "one\n  title: two"\n'
    ours = base.replace("one", "1")

    text, [conflict] = merged(base, ours, base + "  title: T # why\n")

    assert text == ours
    assert "layout" in conflict.ours


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("abxcd", "abcyd", "abxcyd"),
        ("abcdyx", "abcdz", "abcdyxz"),
        ("bacd", "axbcd", "baxcd"),
        ("bacd", "abdc", "badc"),
    ],
)
def test_ordered_lists_take_both_sides_insertions_and_moves(ours, theirs, expected):
    for sides in ((ours, theirs), (theirs, ours)):
        assert merged(*map(releases, ("abcd", *sides)), "roadmap") == (releases(expected), ())


def test_orders_that_contradict_each_other_conflict():
    text, conflicts = merged(*map(releases, ("abc", "bac", "acb")), "roadmap")

    assert text == releases("bac")
    assert conflicts == (Conflict("roadmap", None, "releases", "b, a, c", "a, c, b"),)


def test_dates_that_the_host_sets_never_conflict():
    sides = (f"recorded: 2026-03-0{day}\n" for day in (1, 2, 3))

    assert merged(*sides, "market") == ("recorded: 2026-03-03\n", ())


def test_an_alias_in_their_text_keeps_the_meaning_it_had_there():
    base = listing("a, statement: A, goals: &goals [g1]")
    theirs = base + "  - {id: b, statement: B, goals: *goals} # note\n"

    text, _ = merged(base, base.replace("g1", "g2"), theirs)

    assert text.endswith("  - {id: b, statement: B, goals: [g1]} # note\n")


def test_a_revert_takes_back_its_items_and_keeps_later_work():
    before, after = listing(A), listing("a, statement: X", B)

    assert merged(after, listing("a, statement: X", B, C), before) == (listing(A, C), ())


def test_reverting_a_files_creation_removes_it_unless_it_holds_later_work():
    assert merged(listing(A), listing(A) + "# note\n", None) == (None, ())
    assert merged(listing(A), listing(A, B), None) == (listing(B), ())


def test_a_file_that_outlives_its_revert_keeps_its_required_fields():
    after = "product: Slipway\nproblem: Phones\n"
    goals = listing(A, section="goals")

    assert merged(after, after + goals, None, "brief") == ("product: Slipway\n" + goals, ())


def test_both_sides_may_create_the_file():
    assert merged(None, listing(A), listing(B)) == (listing(A, B), ())


def test_an_unreadable_side_conflicts_only_if_it_has_to_be_merged():
    assert merged(listing(A), listing(A), "[") == ("[", ())
    assert merged(listing(A), listing(A, B), "[") == (
        listing(A, B),
        (Conflict("requirements", None, "", "an edited file", "an unreadable file"),),
    )


def test_a_file_renamed_to_yml_takes_the_other_sides_changes():
    ours = specification(requirements=listing(A, B))
    theirs = Specification({"specifications/requirements.yml": listing(A).encode()})

    assert merge(specification(requirements=listing(A)), ours, theirs).changes == {
        "specifications/requirements.yaml": None,
        "specifications/requirements.yml": listing(A, B).encode(),
    }


def test_the_intent_merges_by_line_and_other_files_are_left_out():
    def intent(text):
        return Specification({"specifications/intent.md": text, "specifications/README.md": text})

    base, ours = intent(b"a\nb\nc\n"), intent(b"A\nb\nc\n")
    clashing = merge(base, ours, intent(b"Z\nb\nc\n"))

    assert merge(base, ours, intent(b"a\nb\nC\n")).changes == {ours.intent_path: b"A\nb\nC\n"}
    assert (clashing.changes, clashing.conflicts) == ({}, (Conflict("intent", None, "", "A", "Z"),))
