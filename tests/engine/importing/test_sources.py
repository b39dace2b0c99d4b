"""From what a person types to the files that are read, and how."""

import pytest

from bot.engine.importing.paths import repository_path
from bot.engine.importing.sources import MAX_BYTES, sort_sources
from bot.engine.refusal import Refusal
from tests.engine.importing.documents import OPENSPEC, PRD, SPEC_KIT

CURRENT = "openspec/specs/deposits/spec.md"
PROPOSED = "openspec/changes/faster/specs/deposits/spec.md"
ARCHIVED = "openspec/changes/archive/2026-01-05-first/specs/deposits/spec.md"


@pytest.mark.parametrize(
    "typed",
    [
        "./specs/tool loans/",
        "/specs/tool loans,",
        "specs\\tool loans",
        "docs/../specs//tool loans",
        "https://github.com/Acme/shed/tree/main/specs/tool%20loans#readme",
    ],
)
def test_a_path_is_understood_however_it_is_typed(typed):
    assert repository_path(typed, repository="acme/shed") == "specs/tool loans"


@pytest.mark.parametrize("typed", ["../prd.md", "https://github.com/acme/other/blob/main/prd.md"])
def test_a_path_elsewhere_is_refused(typed):
    with pytest.raises(Refusal, match="this repository"):
        repository_path(typed, repository="acme/shed")


def test_a_folder_never_sends_anything_to_a_model():
    texts = {
        "specs/1/spec.md": SPEC_KIT,
        "specs/1/plan.md": SPEC_KIT,
        "specs/1/checklists/requirements.md": SPEC_KIT,
        "specs/2/requirements.md": PRD,
    }

    sources = sort_sources(["specs"], {path: text.encode() for path, text in texts.items()})

    assert (list(sources.converted), sources.documents) == (["specs/1/spec.md"], {})
    assert sources.skipped.keys() == texts.keys() - {"specs/1/spec.md"}


def test_a_named_file_is_converted_if_it_can_be_and_otherwise_goes_to_a_model():
    files = {"a.md": SPEC_KIT.encode("utf-8-sig"), "requirements.md": PRD.encode(), "c.md": b"\n"}

    sources = sort_sources(list(files), files)

    assert list(sources.converted) == ["a.md"]
    assert sources.documents == {"requirements.md": PRD}
    assert sources.skipped == {"c.md": "it is empty"}


@pytest.mark.parametrize(
    ("paths", "taken"),
    [
        (["."], [CURRENT]),
        (["openspec", "openspec/changes"], [CURRENT, PROPOSED]),
        (["openspec", "openspec/changes/archive/2026-01-05-first"], [CURRENT, ARCHIVED]),
    ],
)
def test_openspec_changes_are_taken_only_when_asked_for_and_after_what_they_amend(paths, taken):
    files = dict.fromkeys([ARCHIVED, PROPOSED, CURRENT], OPENSPEC.encode())

    assert list(sort_sources(paths, files).converted) == taken


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"spec.md.txt": b"Hello"}, "no Markdown or text file at `spec.md`"),
        ({"spec.md": "# Shed\nCafé".encode("cp1252")}, r"not UTF-8 text \(line 2\)"),
        ({"spec.md": b"x" * (MAX_BYTES + 1)}, "takes 5,000,000 bytes at most"),
        ({"spec.md": b"x" * 200_001}, "A model is given 200,000 bytes at most"),
    ],
)
def test_a_file_that_cannot_be_imported_is_refused_with_the_reason(files, message):
    with pytest.raises(Refusal, match=message):
        sort_sources(["spec.md"], files)
