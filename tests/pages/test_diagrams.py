"""Diagrams stay small, and the real Mermaid package draws them with their labels intact."""

import re
from itertools import pairwise

import pytest

from bot.markup import ZERO_WIDTH_SPACE
from bot.pages.mermaid import Edge, flowcharts, node
from tests.browser import NODE_MODULES, browser_page
from tests.pages.samples import HOSTILE, every_family, large, pages

DRAW = """async (source) => {
    document.body.innerHTML = (await mermaid.render("diagram", source)).svg;
    return [...document.querySelectorAll(".node, g.edgeLabel")].map((label) => label.textContent);
}"""


def diagrams(*markdown):
    return re.findall(r"^```mermaid\n(.*?)\n```$", "\n".join(markdown), re.DOTALL | re.MULTILINE)


def chain(length, *lines):
    nodes = [node(f"n{n}", *lines) for n in range(length)]
    return flowcharts("LR", [Edge(*pair, label=lines[0]) for pair in pairwise(nodes)])


def squeezed(text):
    """Mermaid drops a space where it wraps a line."""
    return "".join(text.split()).replace(ZERO_WIDTH_SPACE, "")


@pytest.fixture(scope="module")
def draw():
    with browser_page() as page:
        page.add_script_tag(path=NODE_MODULES / "mermaid" / "dist" / "mermaid.min.js")
        yield lambda source: [squeezed(label) for label in page.evaluate(DRAW, source)]


def test_a_large_diagram_is_split_without_losing_an_edge():
    parts = diagrams(chain(101, "a"))
    assert len(parts) > 1
    assert sum(part.count("-->") for part in parts) == 100


@pytest.mark.parametrize("lines", [["a"], ["<" * 500] * 12], ids=["many edges", "long labels"])
def test_an_endless_diagram_stays_inside_mermaids_limits_and_says_that_it_stops(lines):
    markdown = chain(500, *lines)
    assert all(len(part) < 40_000 and part.count("-->") < 100 for part in diagrams(markdown))
    assert "too much to draw" in markdown


def test_a_goal_with_many_requirements_counts_the_rest():
    assert "and 3 more" in diagrams(pages(large(260))["pages/requirements.md"])[0]


@pytest.mark.tier2
@pytest.mark.parametrize("text", HOSTILE)
def test_mermaid_draws_every_diagram_with_its_labels_as_typed(draw, text):
    sources = set(diagrams(*pages(every_family(text)).values()))
    assert len(sources) == 5
    for source in sources:
        assert any(squeezed(text) in label for label in draw(source)), source


@pytest.mark.tier2
def test_mermaid_draws_every_diagram_of_two_thousand_items(draw):
    sources = {*diagrams(*pages(large(1000)).values(), chain(5, *["<" * 500] * 12))}
    assert len(sources) > 5
    for source in sources:
        assert len(draw(source)) >= source.count("\n  n_") - source.count("->") > 0


@pytest.mark.tier2
def test_mermaid_refuses_a_broken_diagram(draw):
    with pytest.raises(Exception, match=r"(?i)error"):
        draw('flowchart LR\n  a["b"c"] --> end[')
