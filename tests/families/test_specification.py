"""Finding families, items and lines among the files."""

import pytest

from families.brief import Brief
from families.coherence import check
from families.market import Market
from families.specification import Specification
from tests.samples import REQUIREMENTS, TOOLSHED, generated, toolshed

BRIEF = "specifications/brief.yaml"


def test_only_sources_in_the_folder_are_read():
    files = {
        "product/brief.yml": b"product: A",
        "product/intent.md": "\ufeffMy idea".encode(),
        "product/README.md": b"\xff",
        "product/old/market.yaml": b"[",
        BRIEF: b"[",
    }
    spec = Specification(files, "product")
    assert list(spec.documents) == ["brief"]
    assert (spec.get(Brief).product, spec.get(Market), spec.intent) == ("A", None, "My idea")
    assert spec.path_of("brief") == "product/brief.yml"
    assert spec.path_of("market") == "product/market.yaml"
    assert [path for path in files if spec.is_source(path)] == list(files)[:2]


def test_a_file_named_with_capitals_is_the_familys_and_is_written_under_that_name():
    spec = Specification({"specifications/Brief.yaml": b"product: A"})
    assert (spec.get(Brief).product, spec.path_of("brief")) == ("A", "specifications/Brief.yaml")


def test_an_intent_that_powershell_wrote_is_read_as_its_words():
    assert Specification({"specifications/intent.md": "Idée".encode("utf-16")}).intent == "Idée"


def test_two_files_for_one_family_are_not_guessed_between():
    spec = Specification({**TOOLSHED, "specifications/brief.yml": b"product: Other"})
    [finding] = check(spec).findings
    assert (spec.get(Brief), finding.rule, finding.file) == (None, "two-files", BRIEF)
    assert "brief.yml" in finding.message


def test_a_change_reads_again_only_what_it_touched():
    before = toolshed()
    after = before.changed({BRIEF: b"product: B", "specifications/domain.yaml": None})
    assert after.get(Market) is before.get(Market)
    assert (before.get(Brief).product, after.get(Brief).product) == ("Toolshed", "B")
    assert "domain" not in after.documents


def test_a_criterion_is_an_entry_that_knows_its_requirement():
    entry = toolshed().entries["ac-code-expires"]
    assert (entry.family, entry.section, entry.noun) == ("requirements", "criteria", "criterion")
    assert (entry.parent, entry.path) == ("req-open-locker", ("requirements", 0, "criteria", 0))


def test_links_in_records_without_ids_belong_to_the_item_around_them():
    spec = toolshed()
    assert spec.entries["journey-borrow"].links == ("persona-borrower", "step-reserve")
    assert [entry.id for entry in spec.citing("actor-keeper")] == ["resource-loan", "resource-tool"]


def test_every_item_is_found_at_the_line_where_it_is_said_to_be():
    spec = toolshed()
    for id, entry in spec.entries.items():
        file, line = spec.locate(id)
        assert spec.files[file].splitlines()[line - 1].endswith(f"- id: {id}".encode())
        assert spec.entry_at(file, line) == entry


def test_a_line_belongs_to_the_innermost_item_or_to_none():
    last = len(REQUIREMENTS.splitlines())
    spec = toolshed(requirements=REQUIREMENTS + "    rationale: Why.\nx-team: ops\n")
    found = [spec.entry_at("specifications/requirements.yaml", last + n) for n in range(3)]
    assert [e and e.id for e in found] == ["ac-one-reservation", "req-reserve-tool", None]
    assert spec.entry_at("README.md", 1) is None


@pytest.mark.parametrize("criteria", [True, False])
def test_a_generated_specification_is_valid_and_of_the_size_asked(criteria):
    spec = Specification(generated(401, seed=3, criteria=criteria))
    report = check(spec)
    assert (len(spec.entries), report.invalid, report.dangling) == (401, [], [])
    assert spec.files == generated(401, seed=3, criteria=criteria) != generated(401, seed=4)


def test_a_file_named_almost_like_an_absent_family_is_pointed_out():
    names = ["requirments.yaml", "openapi.yaml", "old/roadmap.yaml", "briefs.yml", "brief.yaml"]
    spec = Specification({f"specifications/{name}": b"product: A" for name in names})

    [finding] = check(spec).findings

    assert (finding.rule, finding.file) == ("misnamed-file", "specifications/requirments.yaml")
    assert "rename it requirements.yaml" in finding.message
