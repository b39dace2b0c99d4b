"""A criterion that moves to another requirement keeps what people wrote around it."""

import re
from random import Random

import pytest

from families.merge import merge
from families.requirements import Requirement, Requirements
from families.structure import holders
from families.writing import rewrite
from tests.families.typist import Typist, alter, invent, specification

NOTE = re.compile(rb"# (?:above|beside) [\w-]+")


def read(content):
    return specification(requirements=content).documents["requirements"]


@pytest.mark.parametrize("seed", range(40))
def test_criteria_dealt_out_again_keep_their_comments(seed):
    random = Random(seed)
    holders = [invent(Requirement, random) for _ in range(4)]
    criteria = [criterion for holder in holders for criterion in holder.criteria]
    notes = {criterion.id: criterion.id for criterion in criteria}
    document = read(Typist(random).file(Requirements(requirements=holders), notes))
    holders = [*holders[1:], Requirement(id="new", statement="Split off")]
    dealt = [(random.choice(holders), random.choice([c, alter(c, random)])) for c in criteria]
    new = Requirements(
        requirements=[
            holder.model_copy(update={"criteria": tuple(c for to, c in dealt if to is holder)})
            for holder in holders
        ]
    )

    content = rewrite(document, new)

    assert read(content).value == new
    assert sorted(NOTE.findall(content)) == sorted(NOTE.findall(document.content))


def test_a_heading_stays_where_it_was_and_an_alias_keeps_its_meaning():
    document = read("""\
        requirements:
          - id: a
            statement: A
          - id: b
            statement: &words B
            criteria:
              # Legal

              # Agreed with counsel.
              - id: moves
                statement: *words
              - id: stays
                statement: Stays
        """)
    a, b = document.value.requirements
    moved = (
        a.model_copy(update={"criteria": b.criteria[:1]}),
        b.model_copy(update={"criteria": b.criteria[1:]}),
    )

    first, second = rewrite(document, Requirements(requirements=moved)).decode().split("- id: b")

    assert first.endswith("# Agreed with counsel.\n      - id: moves\n        statement: B\n  ")
    assert ("# Legal" in first, "# Legal" in second, "counsel" in second) == (False, True, False)


def holding(**criteria):
    """A file in which each requirement holds criteria, given as `id` or `id: statement # note`."""
    text = "requirements:\n"
    for holder, held in criteria.items():
        text += f"  - id: {holder}\n    statement: S\n" + "    criteria:\n" * bool(held)
        for id, _, statement in (each.partition(": ") for each in held):
            text += f"      - id: {id}\n        statement: {statement or 'Old'}\n"
    return text


def merged(*texts):
    sides = [specification(requirements=text) for text in texts]
    result = merge(*sides)
    after = sides[1].changed(result.changes).documents["requirements"]
    return after.content.decode(), [
        (each.item, each.ours, each.theirs) for each in result.conflicts
    ]


BASE = holding(a=["x", "y"], b=["z"])
MOVED = holding(a=["y"], b=["z", "x"])


@pytest.mark.parametrize("holder", ["b", "new"])
def test_a_move_merges_with_a_rewording_and_its_comment(holder):
    def moved(x):
        return holding(**{"a": ["y"], "b": ["z"]} | {holder: ["z", x] if holder == "b" else [x]})

    edited = holding(a=["x: New  # why", "y"], b=["z"])

    assert merged(BASE, moved("x"), edited) == (moved("x: New  # why"), [])
    assert merged(BASE, edited, moved("x")) == (moved("x: New  # why"), [])


def test_a_move_conflicts_with_a_removal_or_another_move_and_ours_stays():
    removed, elsewhere = holding(a=["y"], b=["z"]), holding(a=["y"], b=["z"], c=["x"])

    assert merged(BASE, MOVED, removed) == (MOVED, [("x", "in b", "")])
    assert merged(BASE, removed, MOVED) == (removed, [("x", "", "in b")])
    text, conflicts = merged(BASE, MOVED, elsewhere)
    assert (text.startswith(MOVED), text.count("id: x")) == (True, 1)
    assert conflicts == [("x", "in b", "in c")]


@pytest.mark.parametrize("seed", range(30))
def test_moves_and_rewordings_of_different_criteria_always_merge(seed):
    random, ids = Random(seed), "pqrstu"
    start = {id: random.choice("abc") for id in ids}
    end = {id: random.choice([start[id], *"abcde"]) for id in ids}
    mover, editor = ({id: random.choice("ot") for id in ids} for _ in range(2))

    def version(sides):
        held = {holder: [] for holder in "abc"}
        for id in ids:
            holder = (end if mover[id] in sides else start)[id]
            held.setdefault(holder, []).append(f"{id}: New  # {id}" if editor[id] in sides else id)
        return holding(**held)

    text, conflicts = merged(version(""), version("o"), version("t"))

    assert (holders(read(text).value), conflicts) == (end, [])
    assert sorted(re.findall(r"New  # (\w)", text)) == list(ids)
