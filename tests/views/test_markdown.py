"""The wording that templates share."""

import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.commands.diff import comparison
from bot.commands.review import Review
from bot.commands.run import Run
from bot.views.markdown import render, sentence, series, tally
from bot.views.place import Place
from families.changes import Change, FieldChange, compare
from families.coherence import check
from families.specification import Specification
from tests.script import files

TODAY = date(2027, 1, 4)
GITHUB = Place("/drafthand", "http://127.0.0.1/acme/toolshed", "a" * 40)
TERMINAL = Place("drafthand")
HOSTILE = [
    *("@acme/all", "#1", "![x](http://127.0.0.1/x.png)", "<img src=x>", "<!-- drafthand x -->"),
    *("</details>", "**", "# ", "- ", "|", "\\", "`", "```", " ", "\n", "\x1e", "a", "@", "<"),
]


def spec(*families):
    return Specification({path: text.encode() for path, text in files(*families).items()})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=8).map("".join))
def test_a_sentence_that_quotes_hostile_text_is_still_one_plain_paragraph(text):
    markdown = sentence(f"There is no {text} here.")

    html = MarkdownIt().render(markdown)
    assert re.findall(r"</?(\w+)", re.sub("</?code>", "", html)) == ["p", "p"]
    assert not re.search(r"(?<![a-z0-9])@\w|#\d|<!--|\x1e", markdown)


def test_backticks_in_a_sentence_mark_code():
    assert sentence("Run `check`, or `diff main` first.") == "Run `check`, or `diff main` first."


@pytest.mark.parametrize(
    ("parts", "words"),
    [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c"), ("abcde", "a, b and 3 more")],
)
def test_a_series_reads_as_english(parts, words):
    assert series(parts, most=3) == words


def test_a_tally_names_header_fields_and_counts_every_item():
    header = Change("brief", "brief", "header", "", fields=(FieldChange("problem", "a", "b"),))
    nouns = ["criterion", "criterion", "goal", "capability", "step", "step", "term"]

    counted = tally([header, *(Change("brief", "id", noun, "") for noun in nouns)])

    assert counted == [
        "the brief's problem",
        "2 criteria",
        "1 goal",
        "1 capability",
        "3 other items",
    ]


def review_of_two_runs():
    empty, first, second = spec(), spec("brief"), spec("brief", "requirements")
    runs = [
        Run("brief-1", "brief", "landed", commit="b" * 40, difference=compare(empty, first)),
        Run("req-1", "requirements", "landed", commit="c" * 40, difference=compare(first, second)),
        Run("roadmap-1", "roadmap", "failed", reason="It ran out of attempts."),
    ]
    return Review("1", runs, check(second, today=TODAY), [], [])


def test_a_review_leads_with_the_result_and_gives_each_run_a_line():
    body = render(review_of_two_runs(), GITHUB)

    shown = body.partition("<details>")[0]
    assert shown.startswith("### Drafted brief and requirements, but not roadmap\n")
    assert MarkdownIt().render(shown).count("<li>") == 3
    assert "changed" not in shown


def test_a_terminal_gets_the_result_and_the_cost_without_the_details():
    text = render(review_of_two_runs(), TERMINAL)

    assert text.startswith("### Drafted")
    assert "Total cost" in text
    assert "<details>" not in text
    assert len(text.splitlines()) < 25


def test_a_wide_impact_is_shown_by_family():
    before = spec("brief", "requirements", "journeys", "roadmap")
    brief = "specifications/brief.yaml"
    after = before.changed({brief: before.files[brief].replace(b"statement: ", b"statement: So ")})

    shown = render(comparison(before, after, TODAY), GITHUB).partition("<details>")[0]

    families = re.findall(r"^- (\w+): ", shown.partition("**Impact:**")[2], re.MULTILINE)
    assert families == ["Brief", "Requirements", "Journeys", "Roadmap"]
