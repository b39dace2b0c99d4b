"""What differs between two specifications, and what that touches."""

from families.changes import FieldChange, compare
from tests.families.typist import specification

FILES = {
    "brief": """\
        product: Slipway
        goals:
          - {id: g1, statement: Book fast}
          - {id: g2, statement: Fewer no-shows}
        """,
    "requirements": """\
        requirements:
          - {id: r1, statement: Search, goals: [g1], depends_on: [r2]}
          - {id: r2, statement: Book, depends_on: [r1], criteria: [{id: c1, statement: Once}]}
          - {id: r3, statement: Deposit, goals: [g2, g3]}
        """,
    "roadmap": """\
        releases:
          - {id: one, name: One, requirements: [r2]}
          - {id: two, name: Two}
        """,
}


def after(*replacements):
    """The difference made by replacing some text wherever it appears."""
    files = FILES
    for old, new in replacements:
        files = {family: text.replace(old, new) for family, text in files.items()}
    return compare(specification(**FILES), specification(**files))


def reasons(changes):
    return {change.id: change.because for change in changes}


def test_comments_layout_and_the_order_of_links_are_no_change():
    assert not after(("Slipway", "'Slipway' # the name"), ("g2, g3", "g3, g2"))


def test_a_reworded_goal_impacts_everything_downstream_even_round_a_cycle():
    difference = after(("Book fast", "Book in a minute"))

    [change] = difference.changed
    assert (change.family, change.id, change.noun) == ("brief", "g1", "goal")
    assert change.fields == (FieldChange("statement", "Book fast", "Book in a minute"),)
    assert reasons(difference.impacted) == {"r1": ("g1",), "r2": ("g1",), "one": ("g1",)}


def test_an_item_that_was_revised_too_is_not_impacted_but_its_dependants_are():
    difference = after(("Book fast", "Book in a minute"), ("Search", "Find"))

    assert reasons(difference.impacted) == {"r2": ("r1",), "one": ("r1",)}


def test_a_removal_names_what_still_cites_it():
    difference = after(("id: g2", "id: g4"), ("Deposit", "Take a deposit"))

    assert [(change.id, change.label) for change in difference.removed] == [
        ("g2", "Fewer no-shows")
    ]
    assert [change.id for change in difference.added] == ["g4"]
    assert reasons(difference.stranded) == {"r3": ("g2",)}


def test_a_criterion_is_a_change_of_its_own():
    [change] = after(("Once", "Only once")).changed

    assert (change.id, change.noun, change.parent) == ("c1", "criterion", "r2")


def test_a_criterion_that_moves_to_another_requirement_is_changed():
    criteria = ", criteria: [{id: c1, statement: Once}]"

    [change] = after((criteria, ""), ("Deposit", "Deposit" + criteria)).changed

    assert change.fields == (FieldChange("part of", "r2", "r3"),)


def test_a_list_of_links_says_what_it_gained_and_lost():
    [field] = after(("g2, g3", "g1, g2")).changed[0].fields

    assert (field.added, field.removed) == (("g1",), ("g3",))


def test_header_fields_and_the_order_of_releases_count():
    swap = ("id: one", "id: 2"), ("id: two", "id: one"), ("id: 2", "id: two")

    changed = after(("Slipway", "Quay"), *swap).changed

    assert [change.fields for change in changed if change.noun == "header"] == [
        (FieldChange("product", "Slipway", "Quay"),),
        (FieldChange("order of releases", "one, two", "two, one"),),
    ]


def test_a_new_or_deleted_file_adds_or_removes_its_items():
    empty, roadmap = specification(), specification(roadmap=FILES["roadmap"])

    assert [change.id for change in compare(empty, roadmap).added] == ["one", "two"]
    assert [change.id for change in compare(roadmap, empty).removed] == ["one", "two"]


def test_an_unreadable_file_is_named_and_not_taken_for_empty():
    difference = after(("Slipway", "["))

    assert (difference.unreadable, difference.removed, difference.stranded) == (("brief",), (), ())
