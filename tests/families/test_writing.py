"""The writer changes what it must, and leaves every other byte alone."""

import json
from random import Random
from textwrap import dedent

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from families.brief import Brief
from families.registry import FAMILIES
from families.requirements import Criterion, Requirement, Requirements
from families.writing import Unwritable, rewrite
from tests.families.typist import Typist, edit, invent, specification, top_items

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
families = st.sampled_from(list(FAMILIES.values()))
randoms = st.integers().map(Random)
texts = st.text() | st.text(" \t\n\r:#-?,[]{}&*!|>'\"%@`\\.~=<01eyn\x85\xa0\u2028", max_size=6)


def read(family, content):
    return specification(**{family.family: content}).documents[family.family]


def revised(text, *, drop=(), add=(), **updates):
    """The text of a requirements file after updates to items, given by id."""
    document = read(Requirements, text)
    items = [
        item.model_copy(update=updates[item.id]) if item.id in updates else item
        for item in document.value.requirements
        if item.id not in drop
    ]
    items += [Requirement(id=name, statement="New") for name in add]
    value = document.value.model_copy(update={"requirements": tuple(items)})
    content = rewrite(document, value)
    assert read(Requirements, content).value == value
    return content.decode() if isinstance(text, str) else content


@seeded
@given(families, randoms, st.lists(texts, min_size=1, max_size=4))
def test_any_text_reads_back_as_it_was_written(family, random, phrases):
    value = invent(family, random, lambda: random.choice(phrases))

    assert read(family, rewrite(None, value)).value == value


@seeded
@given(texts)
def test_an_ordinary_yaml_reader_sees_the_same_text(text):
    item = Requirement(id="a", statement=text, goals=(text, text))

    written = yaml.safe_load(rewrite(None, Requirements(requirements=(item,))))

    assert written["requirements"] == [{"id": "a", "statement": text, "goals": [text, text]}]


@seeded
@given(families, randoms)
def test_edits_leave_other_items_bytes_and_every_surviving_items_comments(family, random):
    old, typist = invent(family, random), Typist(random)
    for _ in range(random.choice([0, 5])):
        old = edit(old, random, ())
    document = read(family, typist.file(old, {name: name for name in top_items(old)}))
    touched = {name for name in top_items(old) if random.random() < 0.3}
    new = edit(document.value, random, touched)

    content = rewrite(document, new)

    assert read(family, content).value == new
    for name in top_items(old):
        assert name in touched or typist.typed[name] in content
        for comment in (f"# above {name}", f"# beside {name}"):
            assert content.count(comment.encode()) == (name in top_items(new))


@pytest.mark.parametrize(
    "text", ["no", "On", "y", "~", "null", "1.10", "1e3", "0o17", "12:30", "2026-03-01"]
)
def test_text_that_some_reader_takes_for_another_type_is_quoted(text):
    assert rewrite(None, Brief(product=text)) == f'product: "{text}"\n'.encode()


@pytest.mark.parametrize(
    "text", ["It's 12:30, or so", "2 berths", "C# [beta]", "https://a.example/#b", "設計"]
)
def test_other_text_is_not(text):
    assert rewrite(None, Brief(product=text)) == f"product: {text}\n".encode()


def test_a_new_file_is_conventional_yaml_without_empty_fields():
    criteria = (Criterion(id="ac-a", statement="First line\nSecond line"),)
    item = Requirement(id="a", statement="Book.", goals=("g1", "g2"), criteria=criteria)

    assert rewrite(None, Requirements(requirements=(item,))).decode() == dedent("""\
        requirements:
          - id: a
            statement: Book.
            goals: [g1, g2]
            criteria:
              - id: ac-a
                statement: |-
                  First line
                  Second line
        """)


def test_a_replaced_item_changes_only_in_the_fields_that_differ():
    text = """\
        requirements:
        -   statement: >  # agreed with legal
                Folded
                text.
            id: 'a'
            # do not lower
            priority: Must
            x-points: 3
            title: Old
            goals: g1   # for now
            needs:
            - n1  # the main one
            - n2
        """
    update = {"statement": "New", "title": "", "goals": ("g1", "g2"), "needs": ("n1", "n3")}

    assert revised(text, a=update, add=["b"]) == dedent("""\
        requirements:
        -   statement: New  # agreed with legal
            id: 'a'
            # do not lower
            priority: Must
            x-points: 3
            goals: [g1, g2]   # for now
            needs:
            - n1  # the main one
            - n3
        -   id: b
            statement: New
        """)


def test_a_removed_item_takes_its_own_comments_and_no_others():
    text = """\
        requirements:
          - {id: a, statement: A}

          # --- Payments ---

          # about b
          - id: b
            statement: B
            # more about b

          # about c
          - {id: c, statement: C}
        # the end
        """

    assert revised(text, drop=["b"], add=["d"]) == dedent("""\
        requirements:
          - {id: a, statement: A}

          # --- Payments ---

          # about c
          - {id: c, statement: C}

          - id: d
            statement: New
        # the end
        """)


@pytest.mark.parametrize(
    "text",
    [
        "# note",
        "# note\n---\n",
        "requirements: [] # note\n",
        "requirements:\n  # note\n",
        "requirements: ~ # note\n",
        "requirements:\n  - # note\n",
        "{} # note\n",
        '{"requirements":[]} # note\n',
    ],
)
def test_a_file_with_no_items_yet_keeps_its_comment(text):
    assert revised(text, add=["a"]).count("# note") == 1


def test_removing_the_last_item_leaves_a_file_that_says_so():
    assert revised("requirements:\n- {id: a, statement: A}\n", drop=["a"]) == "requirements: []\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_stays_saved_the_way_it_was(encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    text = "requirements:\n- id: a # 設計\n  statement: A\n"

    assert revised(saved(text), add=["b"]) == saved(text + "- id: b\n  statement: New\n")


@pytest.mark.parametrize(
    "untouched",
    [
        "- id: b\r\n  statement: B # mixed line ends\r\n",
        "-\n- id: b\n  statement: B # after a lone dash\n",
        '- id: b\n  statement: "two\nNote: lines"\n',
        "- id: b\n  statement: B\n  goals: [\ng1,\n]\n",
        "- id: b\n  statement: B\n- id: b\n  statement: A repeated id\n",
    ],
)
def test_odd_neighbours_keep_their_bytes(untouched):
    text = "requirements:\n- id: a\n  statement: A\n" + untouched

    assert untouched in revised(text.encode(), a={"statement": "B"}, add=["c"]).decode()


@pytest.mark.parametrize("ending", ["|\n    A", "|+\n    A\n\n"])
def test_a_block_of_text_at_the_very_end_keeps_its_value_when_more_follows(ending):
    start = "requirements:\n- id: a # note\n  statement: "

    assert revised((start + ending).encode(), add=["b"]).decode().startswith(start)


def test_an_item_on_one_line_stays_on_one_line_while_it_can():
    text = "requirements:\n- {id: a, statement: A, x-n: 3}  # note\n"

    assert revised(text, a={"statement": "B"}) == text.replace("A", "B")
    assert revised(text, a={"statement": "B, C"}) == (
        "requirements:\n- id: a\n  statement: B, C\n  x-n: 3\n  # note\n"
    )


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_a_file_typed_as_json_keeps_the_types_of_the_teams_values(indent):
    items = [{"id": name, "statement": "A", "x-size": {"days": 3}} for name in "ab"]

    text = revised(json.dumps({"requirements": items}, indent=indent), a={"statement": "B"})

    written = yaml.load(text, yaml.CSafeLoader)["requirements"]
    assert [item["x-size"] for item in written] == [{"days": 3}] * 2


def test_a_long_run_of_blank_lines_is_no_trouble():
    assert "# note" in revised("requirements:" + "\n" * 200 + "x-n: 1 # note\n", add=["a"])


ANCHORED = """\
    requirements:
      - &usual
        id: a
        statement: A
        priority: must
        goals: &goals [g1]
      - id: b # note
        statement: B
        goals: *goals
      - <<: *usual
        id: c
    """


def test_aliases_stay_while_their_anchor_does():
    assert revised(ANCHORED, b={"statement": "Z"}) == dedent(ANCHORED).replace(": B", ": Z")


@pytest.mark.parametrize("change", [{"a": {"goals": ("g2",)}}, {"drop": ["a"]}])
def test_an_alias_is_spelt_out_when_its_anchor_changes_or_goes(change):
    assert "- id: b # note\n    statement: B\n    goals: [g1]\n" in revised(ANCHORED, **change)


def test_an_inherited_field_can_be_changed_or_emptied():
    text = revised(ANCHORED, c={"statement": "C", "priority": None})

    assert text == dedent(ANCHORED) + "    statement: C\n    priority:\n"


def test_a_key_with_no_value_yet_stays_where_it_is():
    text = "requirements:\n- id: a\n  statement: A\n  notes:\n    # ask\n{}todo:\n"

    assert revised(text.format(""), a={"statement": "B"}, add=["b"]) == (
        text.replace(": A", ": B").format("- id: b\n  statement: New\n")
    )


def test_a_layout_that_cannot_be_edited_in_place_is_refused_and_the_advice_mends_it():
    text = 'requirements:\n- id: a # note\n  statement: "one\n  title: two"\n  x-n: 3\n'

    with pytest.raises(Unwritable, match="indent those lines"):
        revised(text, a={"statement": "A"})

    mended = revised(text.replace("title", "  title"), a={"statement": "A"})
    assert mended == "requirements:\n- id: a # note\n  statement: A\n  x-n: 3\n"
