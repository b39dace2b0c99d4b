"""What the pages say, as a Markdown parser reads them."""

import posixpath
import re

import pytest
from markdown_it import MarkdownIt

from families.specification import Specification
from tests.pages.samples import HOSTILE, every_family, large, pages, specification

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def tags(page):
    return re.findall(r"<(\w+)", MARKDOWN.render(page))


def requirements(*ids):
    return {"requirements": [{"id": id, "statement": f"Do {id}."} for id in ids]}


@pytest.mark.parametrize("spec", [every_family(HOSTILE[0]), large(260)], ids=["hostile", "large"])
def test_every_link_leads_to_a_file_and_an_anchor_that_exist(spec):
    derived = pages(spec)
    anchors = {path: set(re.findall('name="(.*?)"', page)) for path, page in derived.items()}
    for path, page in derived.items():
        for file, anchor in re.findall(r"(?<!\\)\]\(([^#)]*)#?(.*?)\)", page):
            target = posixpath.normpath(f"{path}/../{file}") if file else path
            assert target in derived or f"specifications/{target}" in spec.files
            assert not anchor or anchor in anchors[target]


def test_items_link_to_each_other_in_both_directions():
    derived = pages(
        specification(
            brief={"product": "P", "goals": [{"id": "goal", "statement": "Win."}]},
            requirements={"requirements": [{"id": "req", "statement": "Play.", "goals": "goal"}]},
        )
    )
    assert "*Serves:* [Win](brief.md#goal)" in derived["pages/requirements.md"]
    assert "*Served by:* [Play](requirements.md#req)" in derived["pages/brief.md"]


@pytest.mark.parametrize("text", HOSTILE[:-1])
def test_no_text_changes_the_structure_of_a_page(text):
    def structure(spec):
        derived = pages(spec)
        assert all(document.value for document in spec.documents.values())
        assert not {"img", "script", "s"} & set(tags(derived.pop("coherence.md")))
        return sorted(tags(page) for page in derived.values())

    assert structure(every_family(text)) == structure(every_family("Plain words"))


def test_an_unreadable_family_is_shown_as_unreadable_and_an_empty_one_as_empty():
    files = {
        "specifications/brief.yaml": b"product: P\ngoals: [",
        "specifications/roadmap.yml": b"",
    }
    derived = pages(Specification(files))
    assert "cannot be read" in derived["pages/brief.md"]
    assert "Nothing is listed" not in derived["pages/brief.md"]
    assert "[brief.yaml](brief.yaml) **cannot be read**" in derived["README.md"]
    assert "## Invalid" in derived["coherence.md"]
    assert "Nothing is listed" in derived["pages/roadmap.md"]


def test_absent_families_are_reported_as_not_checked():
    report = pages(specification(brief={"product": "P"}))["coherence.md"]
    assert "- Market" in report.partition("## Not checked")[2]


def test_a_new_item_only_adds_lines_to_the_coherence_report():
    before = pages(specification(requirements=requirements("b", "c")))["coherence.md"]
    after = pages(specification(requirements=requirements("c", "a", "b")))["coherence.md"]
    assert "#a)" in after
    assert [line for line in after.splitlines() if "#a)" not in line] == before.splitlines()


@pytest.mark.parametrize("content", [b"goals: [", b"product: a\nproduct: b", b"prodct: a"])
def test_moving_lines_leaves_the_coherence_report_alone(content):
    def report(content):
        return pages(Specification({"specifications/brief.yaml": content}))["coherence.md"]

    assert report(b"# A comment\n\n" + content) == report(content)


def test_a_deferred_gap_is_shown_apart_with_its_reason():
    roadmap = {"deferrals": [{"id": "later", "items": ["a"], "reason": "Nobody has asked."}]}
    report = pages(specification(requirements=requirements("a"), roadmap=roadmap))["coherence.md"]
    assert "Nobody has asked." in report.partition("## Deferred")[2]


def test_a_superseded_decision_says_so_first():
    page = pages(every_family("Words"))["pages/decisions/old.md"]
    assert page.index("no longer holds") < page.index("## Context")
    assert "**Words** (chosen)" in page


def test_a_choice_is_matched_to_its_option_as_the_check_matches_it():
    decision = {"id": "d", "title": "T", "options": ["Lockers", "Staff"], "choice": "lockers\n"}
    page = pages(specification(decisions={"decisions": [decision]}))["pages/decisions/d.md"]
    assert "**Lockers** (chosen)" in page


def test_a_long_family_continues_on_a_second_page():
    derived = pages(large(260))
    assert "[Page 2](requirements-2.md)" in derived["pages/requirements.md"]
    assert sum(derived[f"pages/requirements{n}.md"].count("\n## ") for n in ("", "-2")) == 260


def test_no_page_grows_past_what_github_renders_however_long_or_often_cited_its_items():
    wordy = [{"id": f"r{n}", "statement": "Words. " * 500, "goals": "goal"} for n in range(160)]
    derived = pages(
        specification(
            brief={"product": "P", "goals": [{"id": "goal", "statement": "Win."}]},
            requirements={"requirements": wordy},
        )
    )
    assert max(map(len, derived.values())) < 300_000
    assert derived["pages/brief.md"].endswith("#r99) · and 60 more\n")
