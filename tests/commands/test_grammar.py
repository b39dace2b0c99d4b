"""Finding a command in a comment, and reading its arguments."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.commands.arguments import Arguments
from bot.commands.generate import read_arguments
from bot.commands.grammar import find_command
from bot.engine.config import Config
from bot.engine.refusal import Refusal


def name_in(comment):
    found = find_command(comment, "/drafthand")
    return found and found.name


@pytest.mark.parametrize(
    "comment",
    [
        "/drafthand status",
        "/Drafthand STATUS",
        "  /drafthand\tstatus.",
        "/drafthand\N{NO-BREAK SPACE}status",
        "/drafthand status\r\n\r\nthanks",
        "Thanks!\r\n/drafthand status",
        "> /drafthand undo\n\n/drafthand status",
        "```\n/drafthand undo\n```\n/drafthand status",
        "<details>\n\n/drafthand undo\n\n</details>\n\n/drafthand status",
        "- a List<String>\n/drafthand status",
        "/drafthand status\n/drafthand undo",
    ],
)
def test_the_first_unquoted_line_is_the_command(comment):
    assert name_in(comment) == "status"


@pytest.mark.parametrize(
    "comment",
    [
        "> /drafthand undo",
        "> they typed\n/drafthand undo",
        "```\n/drafthand undo\n```",
        "~~~text\n/drafthand undo",
        "    /drafthand undo",
        "`/drafthand undo`",
        "type `this\n/drafthand undo` there",
        "<!--\n/drafthand undo\n-->",
        "<pre>\n\n/drafthand undo\n\n</pre>",
        "try /drafthand undo",
        "/drafthands undo",
    ],
)
def test_quotes_code_and_html_hold_no_command(comment):
    assert name_in(comment) is None


def test_the_name_alone_asks_for_help():
    assert name_in("/drafthand\nstatus") == "help"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", ("all", False, "")),
        ("roadmap it's for #12", ("roadmap", False, "it's for #12")),
        (
            'Roadmap: say "two  weeks"\n\n- and more',
            ("roadmap", False, 'say "two  weeks"\n\n- and more'),
        ),
        ("make it shorter", ("all", False, "make it shorter")),
        ("\nroadmap first, please", ("all", False, "roadmap first, please")),
        ("brief --fresh again", ("brief", True, "again")),
        ("—fresh brief", ("brief", True, "")),
        ("brief mention --fresh", ("brief", False, "mention --fresh")),
        ("all markets matter", ("all", False, "markets matter")),
    ],
)
def test_guidance_is_kept_as_typed(typed, read):
    assert read_arguments(Arguments.from_comment(f" {typed}"), Config()) == read


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("roadmpa for May", "roadmap"), ("stories", "status"), ("brief --frsh", "--fresh")],
)
def test_a_typo_spends_nothing_and_gets_a_suggestion(typed, advice):
    with pytest.raises(Refusal, match=advice):
        read_arguments(Arguments.from_comment(typed), Config())


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text())
def test_whatever_follows_the_playbook_is_the_guidance(text):
    found = find_command(f"/drafthand generate brief so {text}", "/drafthand")

    _, _, guidance = read_arguments(Arguments.from_comment(found.arguments), Config())

    assert guidance == f"so {text}".strip()
