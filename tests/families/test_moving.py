"""A criterion that moves to another requirement keeps what people wrote around it."""

import re
from random import Random

import pytest

from families.requirements import Requirement, Requirements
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
