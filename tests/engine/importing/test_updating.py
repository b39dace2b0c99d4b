"""Importing again."""

from bot.engine.importing.conversion import convert
from bot.engine.importing.updating import Update, requirements_by_id
from families.specification import Specification
from tests.engine.importing.documents import OPENSPEC, SPEC_KIT, kiro
from tests.script import REQUIREMENTS

PATH = ".kiro/specs/loans/requirements.md"
BORROW = "As a member, I want to borrow a drill.", "It is held.", "A receipt is printed."
RETURN = "As a steward, I want to record returns.", "The queue moves."
REPAIR = "As a volunteer, I want a list of broken things.", "Oldest comes first."
NOTHING = Specification({})


def update(spec, text, path=PATH, vanished=()):
    update = Update(spec)
    update.take(path, convert(text).requirements, vanished)
    return update


def imported(*arguments, **options):
    return update(*arguments, **options).result()


def edited(spec, old, new):
    text = spec.files[REQUIREMENTS].decode()
    assert old in text
    return spec.changed({REQUIREMENTS: text.replace(old, new, 1).encode()})


def statements(spec):
    return {id: each.statement for id, each in requirements_by_id(spec).items()}


def test_two_sources_with_the_same_ids_stay_apart():
    spec = imported(NOTHING, SPEC_KIT, "specs/001-loans/spec.md")
    spec = imported(spec, SPEC_KIT, "specs/002-queue/spec.md")

    for id in ("001-loans-fr-016a", "002-queue-fr-016a"):
        assert spec.entries[id].item.aliases == ("FR-016a",)


def test_sources_with_the_same_name_stay_apart_too():
    spec = imported(imported(NOTHING, kiro(BORROW)), kiro(RETURN), "specs/loans/requirements.md")

    assert statements(spec) == {"loans-req-1": BORROW[0], "loans-req-1-2": RETURN[0]}


def test_the_same_source_again_changes_no_byte():
    spec = imported(NOTHING, SPEC_KIT + OPENSPEC + OPENSPEC)

    assert imported(spec, SPEC_KIT + OPENSPEC + OPENSPEC).files == spec.files


def test_ids_follow_the_words_when_the_source_renumbers():
    spec = imported(NOTHING, kiro(BORROW, RETURN))
    reworded = "As a steward, I want to record all returns.", *RETURN[1:]

    spec = imported(spec, kiro(REPAIR, (BORROW[0], BORROW[2], BORROW[1]), reworded))

    assert statements(spec) == {
        "loans-req-1": BORROW[0],
        "loans-req-2": reworded[0],
        "loans-req-1-2": REPAIR[0],
    }
    assert spec.entries["loans-req-2"].item.aliases == ("Requirement 3",)
    held = spec.entries["loans-req-1-ac-1"].item
    assert (held.statement, held.aliases) == ("It is held.", ("2.2",))


def test_new_words_under_the_same_id_are_an_update():
    spec = imported(imported(NOTHING, "- **FR-1**: Lend."), "- **FR-1**: Hire out.")

    assert statements(spec) == {"loans-fr-1": "Hire out."}


def test_what_people_added_survives():
    spec = edited(
        imported(NOTHING, kiro(BORROW, RETURN)),
        "    criteria:\n",
        "    priority: could  # ask the committee\n    goals: [goal-share]\n"
        "    depends_on: [loans-req-2]\n    criteria:\n      - {id: ours, statement: It rains.}\n",
    )

    spec = imported(spec, kiro(("As a member, I want to borrow a saw.", BORROW[1]), RETURN))

    borrow = spec.entries["loans-req-1"].item
    assert borrow.statement.endswith("a saw.")
    assert (borrow.goals, borrow.depends_on) == (("goal-share",), ("loans-req-2",))
    assert {each.id for each in borrow.criteria} == {"ours", "loans-req-1-ac-1"}
    assert b"priority: could  # ask the committee" in spec.files[REQUIREMENTS]


def test_what_the_source_lost_is_removed_unless_someone_has_built_on_it():
    spec = imported(NOTHING, kiro(BORROW, RETURN, REPAIR))
    spec = edited(spec, "    criteria:", "    depends_on: [loans-req-3]\n    criteria:")

    again = update(spec, kiro(BORROW))

    assert list(statements(again.result())) == ["loans-req-1", "loans-req-3"]
    assert again.kept == ["loans-req-3"]


def test_a_file_that_moved_is_not_imported_twice():
    spec = imported(NOTHING, kiro(BORROW, RETURN))

    spec = imported(spec, kiro(BORROW, RETURN), "hire/requirements.md", vanished={PATH})

    assert list(statements(spec)) == ["loans-req-1", "loans-req-2"]
    assert spec.entries["loans-req-1"].item.origin == "hire/requirements.md"


def test_an_openspec_change_amends_its_capability_before_and_after_it_is_archived():
    current = "openspec/specs/deposits/spec.md"
    change = "## MODIFIED Requirements\n### Requirement: Refund\nThe shed SHALL refund at once.\n"
    spec = imported(NOTHING, OPENSPEC, current)

    spec = imported(spec, change, "openspec/changes/faster/specs/deposits/spec.md")

    assert list(statements(spec)) == ["deposits-take-a-deposit", "deposits-refund"]
    assert statements(spec)["deposits-refund"] == "The shed SHALL refund at once."
    assert list(statements(imported(spec, OPENSPEC, current))) == list(statements(spec))


def test_two_changes_to_one_requirement_give_the_same_result_every_time():
    def both(spec):
        update = Update(spec)
        for name in ("cash", "card"):
            text = f"### Requirement: Refund\nIt SHALL.\n#### Scenario: {name}\n"
            update.take(f"changes/{name}/specs/deposits/spec.md", convert(text).requirements, ())
        return update.result()

    assert both(both(NOTHING)).files == both(NOTHING).files


def test_a_criterion_that_the_source_moves_keeps_its_id_and_its_comment():
    spec = edited(imported(NOTHING, kiro(BORROW, RETURN)), "is printed.", "is printed.  # by law")

    spec = imported(spec, kiro(BORROW[:2], (*RETURN, BORROW[2])))

    assert spec.entries["loans-req-1-ac-2"].parent == "loans-req-2"
    assert spec.files[REQUIREMENTS].count(b"is printed.  # by law") == 1
