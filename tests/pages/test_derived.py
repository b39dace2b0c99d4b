"""Which files are derived, and whose files are left alone."""

import pytest

from bot.pages.derived import derive, is_derived
from families.specification import Specification
from tests.pages.samples import every_family, pages, specification

README = "specifications/README.md"


def refreshed(spec):
    return spec.changed(derive(spec))


def test_deriving_again_changes_nothing():
    assert derive(refreshed(every_family("a"))) == {}


def test_every_derived_file_is_recognised_and_no_source_is():
    spec = every_family("a")
    files = refreshed(spec).files
    recognised = {path for path in files if is_derived(path, spec.folder, files[path])}
    assert recognised == files.keys() - spec.files.keys()


@pytest.mark.parametrize("name", ["README.md", "readme.md", "coherence.md", "pages/brief.md"])
def test_a_persons_file_is_never_overwritten_or_deleted(name):
    theirs = {f"specifications/{name}": b"# Ours\n"}
    changes = derive(every_family("a").changed(theirs))
    assert changes
    assert f"specifications/{name}".lower() not in map(str.lower, changes)
    assert derive(Specification(theirs)) == {}


def test_a_copy_of_a_page_under_another_name_is_a_persons():
    spec = refreshed(every_family("a"))
    copies = ["specifications/pages/notes.md", "README.md", "specifications-old/README.md"]
    assert derive(spec.changed(dict.fromkeys(copies, spec.files[README]))) == {}


def test_a_page_checked_out_with_crlf_is_current_and_an_edited_one_is_restored():
    spec = refreshed(every_family("a"))
    page = spec.files[README]
    assert derive(spec.changed({README: page.replace(b"\n", b"\r\n")})) == {}
    assert derive(spec.changed({README: b"\xef\xbb\xbf" + page + b"edit"})) == {README: page}


def test_pages_go_when_their_family_goes():
    spec = refreshed(every_family("a"))
    changes = derive(spec.changed({"specifications/decisions.yaml": None}))
    assert changes["specifications/pages/decisions.md"] is None
    assert changes["specifications/pages/decisions/old.md"] is None


def test_with_no_family_left_every_derived_file_goes():
    spec = every_family("a")
    emptied = refreshed(spec).changed(dict.fromkeys(spec.files))
    assert refreshed(emptied).files == {}


def test_any_decision_id_gets_its_own_safe_file():
    ids = ["adr-1", "ADR-1", "adr_1", "../../x", "a/b", "con", "設計", "決定", ".", "x" * 400]
    spec = specification(decisions={"decisions": [{"id": id} for id in ids]})
    names = [path.split("/", 2)[2] for path in pages(spec) if path.startswith("pages/decisions/")]
    assert len({name.casefold() for name in names}) == len(ids)
    assert all(name.isascii() and "/" not in name and len(name) < 70 for name in names)
    assert "adr-1.md" in names
    assert "con.md" not in names
