import pytest

from bot.commands.selection import select
from bot.engine.refusal import Refusal
from tests.samples import toolshed

IMPORTED = toolshed(
    requirements="""\
    requirements:
      - id: book-FR-001
        aliases: [FR-001]
        statement: A member books.
        criteria:
          - {id: ac-now, statement: At once.}
          - {id: ac-later, statement: By telephone.}
      - id: pay-FR-001
        aliases: [FR-001, PAY]
        statement: A member pays.
    """,
    roadmap="""\
    releases:
      - {id: r1, name: First step, requirements: [pay-FR-001, book-FR-001]}
      - {id: r2, name: Empty}
      - {id: r3, name: Broken, requirements: [req-gone]}
    deferrals:
      - {id: deferral-telephone, items: [ac-later], reason: Nobody answers it.}
    """,
)


@pytest.mark.parametrize(
    ("words", "chosen"),
    [
        ([], {"book-FR-001": ["ac-now"], "pay-FR-001": []}),
        (["first STEP"], {"pay-FR-001": [], "book-FR-001": ["ac-now"]}),
        (["pay,", ",", "pay-FR-001"], {"pay-FR-001": []}),
        (["ac-later"], {"book-FR-001": ["ac-later"]}),
        (["ac-later", "book-fr-001"], {"book-FR-001": ["ac-now", "ac-later"]}),
    ],
)
def test_ids_aliases_and_names_select_all_but_deferred_criteria(words, chosen):
    requirements = select(IMPORTED, words).requirements

    assert [(r.id, [c.id for c in r.criteria]) for r in requirements] == list(chosen.items())


@pytest.mark.parametrize(
    ("spec", "word", "words"),
    [
        (IMPORTED, "FR-001", "could mean `book-FR-001` or `pay-FR-001`"),
        (IMPORTED, "bok-FR-001", "Did you mean `book-FR-001`"),
        (IMPORTED, "goal-tools-return", "The releases are `r1`, `r2`, `r3`"),
        (IMPORTED, "r2", "no requirement in `r2`"),
        (IMPORTED, "r3", "lists `req-gone`"),
        (toolshed(requirements=None), "r1", "no requirements"),
        (toolshed(decisions="decisions: ["), "release-pilot", "cannot be read"),
    ],
)
def test_a_selection_that_cannot_be_made_says_why(spec, word, words):
    with pytest.raises(Refusal, match=words):
        select(spec, [word])
