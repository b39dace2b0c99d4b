"""However long a body is, it fits on GitHub and its short sections arrive whole."""

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.markup import fence
from bot.views.shorten import SECTION_BREAK, shorten

GITHUBS_LIMIT = 65_536
FOLD = "<details><summary>More</summary>\n\n{}\n\n</details>"

lines = st.sampled_from(["- a finding", "設計" * 300, "```", "</details>", "x" * 9_000])
amounts = st.sampled_from([1, 40, 3_000])


@st.composite
def sections(draw):
    line, amount = draw(lines), draw(amounts)
    text = "\n".join([line] * min(amount, 90_000 // len(line)))
    if draw(st.booleans()) or line in ("```", "</details>"):
        text = str(fence(text, "diff"))
    return FOLD.format(text) if draw(st.booleans()) else text


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(sections(), max_size=8))
def test_a_shortened_body_fits_with_its_fences_and_folds_closed(parts):
    body = shorten(SECTION_BREAK.join(["The result.", *parts, "The end."]), "the files")

    assert len(body.encode()) < GITHUBS_LIMIT - 500
    markdown = MarkdownIt().disable("inline")
    tokens = markdown.parse(body)
    html = markdown.renderer.render(tokens, markdown.options, {})
    assert html.count("<details>") == html.count("</details>")
    assert body.startswith("The result.")
    assert tokens[-2].content == "The end."
    assert ("Shortened to fit" in body) == any(part not in body for part in parts)


def test_only_the_longest_section_is_cut():
    medium, long = "- medium\n" * 2_000, "- long\n" * 20_000

    body = shorten(SECTION_BREAK.join([long, medium]), "the files")

    assert body.count("- medium") == 2_000
    assert 5_000 < body.count("- long") < 20_000
    assert "See the files." in body


def test_very_many_folds_fit_too():
    parts = [FOLD.format("- a finding\n" * 100)] * 150

    assert len(shorten(SECTION_BREAK.join(parts), "the files").encode()) < GITHUBS_LIMIT
