"""`import` in a terminal."""

import json

from tests.engine.importing.documents import PRD, SPEC_KIT
from tests.script import REQUIREMENTS

LOANS = "specs/001-loans/spec.md"


def test_paths_start_where_one_stands_and_no_key_is_needed(terminal):
    terminal.commit({LOANS: SPEC_KIT})
    top = terminal.path
    terminal.path = top / "specs"

    result = terminal(
        "import", "001-loans", str(top / LOANS), "--format=json", ANTHROPIC_API_KEY=""
    )

    [source] = json.loads(result.stdout)["sources"]
    assert (source["path"], source["requirements"], source["stories"]) == (LOANS, 5, 1)
    assert "001-loans-fr-001" in (top / REQUIREMENTS).read_text()
    assert terminal.git("rev-list", "--count", "HEAD") == "1"


def test_what_git_ignores_is_imported_only_when_named(terminal):
    vendored = "vendor/kit/spec.md"
    terminal.commit({LOANS: SPEC_KIT, ".gitignore": "vendor/\n"})
    terminal.write({vendored: SPEC_KIT})

    everything = json.loads(terminal("import", ".", "--format=json").stdout)
    named = json.loads(terminal("import", "vendor", "--format=json").stdout)

    assert [source["path"] for source in everything["sources"]] == [LOANS]
    assert [left["path"] for left in everything["skipped"] if "ignores" in left["reason"]] == [
        vendored
    ]
    assert [source["path"] for source in named["sources"]] == [vendored]


def test_a_folder_does_not_bring_in_an_ignored_one_for_want_of_anything_else(terminal):
    terminal.write({LOANS: SPEC_KIT, ".gitignore": "001-*/\n"})

    assert "git ignores it" in terminal("import", "specs").stdout
    assert not (terminal.path / REQUIREMENTS).exists()


def test_a_committed_import_can_be_undone(terminal):
    terminal.commit({LOANS: SPEC_KIT})

    result = terminal("import", "specs", "--commit")

    assert f"**From**\n\n- `{LOANS}`" in result.stdout
    assert "lines 23 to 25, under “Edge Cases”" in result.stdout
    assert terminal.git("log", "-1", "--format=%s") == "Import the requirements"
    assert terminal("undo").returncode == 0
    assert not (terminal.path / REQUIREMENTS).exists()


def test_nothing_lands_if_one_document_needs_a_model_and_there_is_no_key(terminal):
    terminal.commit({LOANS: SPEC_KIT, "prd.md": PRD})

    result = terminal("import", "specs", "prd.md", ANTHROPIC_API_KEY="")

    assert result.returncode == 1
    assert "Only `prd.md` needed a model" in result.stdout
    assert terminal.git("status", "--porcelain") == ""


def test_a_layout_that_cannot_be_edited_is_refused_with_advice(terminal):
    odd = "? requirements\n: - id: a\n    statement: A\n"
    terminal.write({LOANS: SPEC_KIT, REQUIREMENTS: odd})

    result = terminal("import", "specs")

    assert "without moving what you wrote" in result.stderr
    assert terminal.read(REQUIREMENTS) == odd
