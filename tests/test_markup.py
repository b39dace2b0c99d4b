"""Text stays text, as a real Markdown parser and real git read it."""

import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import UndefinedError
from markdown_it import MarkdownIt

from bot import markup
from bot.markup import code, commit_text, fence, inline, link, one_line, printable, prose

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_~[]()|<>&$#@:;!-+=.1a é\n\r\t\0\x1b\u2028",
    *["```", "    ", "---", "1. ", "\n\n", "&amp;", "&#64;", "<b>", "<!--", "-->", "<a@b.c>"],
    *["![a](b)", "[a]: b", "<https://a.example>", "@org/all", "fixes #1", "[skip ci]"],
]
hostile = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=8)
quick = settings(derandomize=True, deadline=None, max_examples=80, database=None)
PLACES = ["{}", "## {}", "- {}", "> {}", "above\n{}", "[{}](a)", "| a | b |\n|-|-|\n| {} | c |"]


def read(markdown):
    """The elements and the visible text of a document."""
    tokens = [t for block in MARKDOWN.parse(markdown) for t in block.children or [block]]
    text = "".join(t.content for t in tokens if t.type in {"text", "code_inline"})
    elements = [t.type for t in tokens if t.type not in {"text", "code_inline", "html_inline"}]
    tags = [t.content for t in tokens if t.type == "html_inline"]
    return elements, tags, visible(text)


def visible(text):
    return text.replace(markup.ZERO_WIDTH_SPACE, "")


@pytest.fixture
def render(tmp_path, monkeypatch):
    (tmp_path / "sample_views" / "templates").mkdir(parents=True)
    (tmp_path / "sample_views" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    environment = markup.template_environment("sample_views")
    return lambda source, **values: environment.from_string(source).render(values)


@quick
@given(hostile.filter(str.strip))
def test_inline_text_reads_as_typed_and_adds_no_element_wherever_it_stands(text):
    for place in PLACES:
        elements, _, around = read(place.format("X"))
        expected = around.replace("X", visible(one_line(text)))
        assert read(place.format(inline(text))) == (elements, [], expected)


@quick
@given(hostile.filter(str.strip))
def test_code_reads_as_typed_inside_and_outside_tables(text):
    for place in PLACES:
        elements, tags, shown = read(place.format(code(text)))
        assert elements == read(place.format("X"))[0]
        assert shown == read(place.format("X"))[2].replace("X", visible(one_line(text)))
        assert tags in ([], ["<code>", "</code>"])


@quick
@given(hostile)
def test_prose_holds_only_paragraphs(text):
    elements, tags, shown = read(prose(text))
    assert set(elements) <= {"paragraph_open", "paragraph_close", "softbreak"}
    assert not tags
    assert shown.replace(" ", "") == visible(one_line(text)).replace(" ", "")


@quick
@given(hostile)
def test_no_text_closes_its_fence(text):
    blocks = MARKDOWN.parse(f"{fence(text, 'diff')}\n\nafter")
    assert [block.type for block in blocks[:2]] == ["fence", "paragraph_open"]
    assert blocks[2].content == "after"


def test_a_fenced_patch_keeps_its_bytes():
    patch = "@@ -1 +1 @@\n-a: '@me #1'\r\n+\tb: <!-- note -->\n"
    assert fence(patch, "diff") == f"```diff\n{patch}```"


def test_prose_keeps_paragraphs():
    assert prose("\nOne\r\nline.\r\n\r\n \r\n    Two.\n") == "One\nline.\n\nTwo."


@pytest.mark.parametrize(
    "sentence",
    [
        "A member's order (up to 3.5 kg) arrives by 09:30 - or it's free!",
        'Load in < 2 s for > 95% of "cold" starts; R&D pays $5 or $10.',
        "Write to help@example.org about snake_case, C# or https://example.org/a_b?c=1&d=2",
        "3 goals",
        "-5 °C で動作する。",
    ],
)
def test_ordinary_sentences_are_left_as_they_are(sentence):
    assert inline(sentence) == commit_text(sentence) == sentence


@pytest.mark.parametrize("escape", [inline, prose, code, commit_text])
@pytest.mark.parametrize(
    ("text", "live"),
    [
        ("ask @org/everyone", r"@\w"),
        ("見て@lead", r"@\w"),
        ("Fixes #1 and a/b#2", r"#\d"),
        ("closes GH-1", r"GH-\d"),
        ("resolves https://github.com/a/b/issues/1", r"issues/\d"),
        ("see https://github.com/a/b/pull/1", r"pull/\d"),
        ("[skip ci] [CI SKIP] [no ci] [skip  actions] [actions skip]", r"\[\w"),
        ("Drafthand-Run: 1", "Drafthand-Run"),
        ("skip-checks:true", "skip-checks"),
        ("a :octocat:", ":octocat:"),
    ],
)
def test_github_finds_nothing_to_act_on(escape, text, live):
    assert re.search(live, text)
    assert not re.search(live, escape(text))


@pytest.mark.parametrize("escape", [inline, prose, code, fence])
def test_a_marker_cannot_be_forged(escape):
    assert "<!--" not in escape("<!-- drafthand:summary -->")


@pytest.mark.parametrize("text", ["Drafthand-Run: 1", "a\n\nCo-authored-by : b", "---\nb"])
def test_git_reads_only_our_trailers(text):
    message = f"Subject\n\n{commit_text(text)}\n"
    parse = ["git", "interpret-trailers", "--parse"]
    assert subprocess.check_output(parse, input=message, encoding="utf-8") == ""


def test_a_bare_address_cannot_swallow_the_escape_of_a_tag():
    assert "<" not in inline("https://example.org/<img src=a>")


def test_terminal_text_has_no_control_codes():
    assert printable("a\x1b[2J\x9b\u202e\rb\r\n\tc") == "a�[2J���b\n\tc"


def test_a_link_survives_any_address_and_refuses_other_schemes():
    assert link("a]", "https://example.org/a (b)|c") == (
        r"[a\]](https://example.org/a%20%28b%29%7Cc)"
    )
    assert link("a", "../brief.md#goal:1") == "[a](../brief.md#goal:1)"
    assert link("a", " javascript:alert(1)") == "a"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**{{ text }}** {{ none }}{{ 1200 | plural('goal') }}", r"**\*a\*** 1,200 goals"),
        ("{% macro bold(a) %}**{{ a }}**{% endmacro %}{{ bold(text) }}", r"**\*a\***"),
        ("{% macro m() %}_{{ caller() }}_{% endmacro %}{% call m() %}*b*{% endcall %}", "_*b*_"),
        ("{{ [text, text] | map('code') | join(', ') }}", "`*a*`, `*a*`"),
        ("{{ [text | code, text] | join('<br>') }}", r"`*a*`<br>\*a\*"),
        ("{{ text | code ~ ' and ' ~ text }}", r"`*a*` and \*a\*"),
        ("{{ ('/run ' ~ text) | code }}", "`/run *a*`"),
    ],
)
def test_templates_escape_each_value_once(render, source, expected):
    assert render(source, text="*a*") == expected


def test_a_misspelt_template_value_is_an_error(render):
    with pytest.raises(UndefinedError):
        render("{{ missing }}")
