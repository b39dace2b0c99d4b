"""The shared commands in a terminal, on a real checkout."""

import json
import os
import re

import pytest

from tests import samples
from tests.script import REQUIREMENTS, files, meanwhile, requirements, verdicts

BRIEF = "specifications/brief.yaml"
NO_MODEL = {"ANTHROPIC_API_KEY": ""}


def test_check_names_every_finding_and_exits_0_unless_something_is_invalid(terminal):
    dangling = "requirements:\n  - id: req-a\n    statement: A.\n    goals: [goal-x, goal-y]\n"
    terminal.write(files("brief") | {REQUIREMENTS: dangling})

    result = terminal("check", "--format", "json", **NO_MODEL)

    report = json.loads(result.stdout)
    first, second = (finding for finding in report["findings"] if finding["kind"] == "dangling")
    assert list(first) == ["rule", "kind", "file", "line", "item", "path", "message", "deferred"]
    assert (second["file"], second["line"], second["item"]) == (REQUIREMENTS, 4, "req-a")
    assert "roadmap" in report["unchecked"]
    assert result.returncode == 0


def test_check_works_from_a_subfolder_and_exits_1_on_an_invalid_file(terminal):
    terminal.write({REQUIREMENTS: "requirements:\n  - id: req-a\n    statment: A.\n"})
    terminal.path /= "specifications"

    result = terminal("check")

    assert f"{REQUIREMENTS}:3: invalid:" in result.stdout
    assert result.returncode == 1


def test_check_prints_any_text_on_any_terminal_and_never_steers_it(terminal):
    terminal.write({BRIEF: 'product: A\ngoals:\n  - {id: "目標\\e[2J", statement: B}\n'})

    result = terminal.spawn("check", PYTHONIOENCODING="ascii")

    assert "Traceback" not in result.stderr
    assert "\x1b" not in result.stdout
    assert f"{BRIEF}:3" in result.stdout


def test_a_broken_configuration_is_named_by_file_and_line(terminal):
    terminal.write({".github/drafthand.yml": "attempts: many\n"})

    result = terminal("check")

    assert result.stderr.startswith(".github/drafthand.yml:1: invalid: attempts:")
    assert result.returncode == 1


def test_status_needs_no_key(terminal):
    terminal.write(files("brief"))

    rows = json.loads(terminal("status", "--format=json", **NO_MODEL).stdout)["playbooks"]

    states = {row["playbook"]["name"]: row["state"] for row in rows}
    assert [states[name] for name in ("brief", "market", "roadmap")] == [
        "landed",
        "ready",
        "blocked",
    ]


def test_generate_writes_files_keeps_edits_made_meanwhile_and_leaves_the_commit(terminal, model):
    terminal.commit(files("brief", "requirements"))
    edited = {REQUIREMENTS: samples.REQUIREMENTS.replace("reminds", "texts")}
    model.answers(
        meanwhile(lambda: terminal.write(edited), requirements()), verdicts(testable=["gap"])
    )

    result = terminal("generate", "requirements", "add", "renewals")

    assert "add renewals" in model.requests[0].text
    assert "Drafting requirements" in result.stderr
    assert "Scripted reasoning on testable." in result.stdout
    assert "req-renew-loan" in terminal.read(REQUIREMENTS)
    assert "Toolshed texts" in terminal.read(REQUIREMENTS)
    assert terminal.git("rev-list", "--count", "HEAD") == "1"


def test_generate_commits_its_own_files_alone_when_asked(terminal, model):
    terminal.commit(files("brief"))
    terminal.write({"notes.txt": "mine"})
    terminal.git("add", "notes.txt")
    model.answers(requirements(), verdicts())

    result = terminal("generate", "requirements", "--commit", "--format", "json")

    assert json.loads(result.stdout)["runs"][0]["commit"] == terminal.git("rev-parse", "HEAD")
    assert "Drafthand-Playbook: requirements" in terminal.git("log", "-1")
    assert terminal.git("status", "--short") == "A  notes.txt"


@pytest.mark.parametrize("folder", ["", "app/"])
def test_no_document_that_git_ignores_is_sent_to_the_model(terminal, model, folder):
    terminal.commit({folder + BRIEF: samples.BRIEF, f"{folder}docs/private-not.md": "Committed"})
    terminal.write(
        {f"{folder}docs/new.md": "Not added yet", f"{folder}docs/private.md": "Salaries"}
    )
    terminal.write({".gitignore": "private*\n"})
    terminal.path /= folder
    model.answers({"remove": []})

    terminal("generate", "brief", "tighten", "it")

    sent = model.requests[0].text
    assert ("Committed" in sent, "Not added yet" in sent, "Salaries" in sent) == (True, True, False)


def test_when_git_refuses_the_commit_the_advice_makes_it_a_run(terminal, model):
    terminal.commit(files("brief"))
    terminal.write({".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n"})
    (terminal.path / ".git/hooks/pre-commit").chmod(0o755)
    model.answers(requirements())

    answer = terminal("generate", "requirements", "--commit").stdout
    terminal.git(*re.findall("`git (commit .*?)`", answer)[0].split(), "--no-verify")

    assert "git apply" not in answer
    assert "standing" in terminal("runs").stdout


def test_refresh_names_a_file_that_it_had_to_leave_out(terminal):
    terminal.commit(files("brief") | {REQUIREMENTS: "oops: [\n"})

    assert f"leave out `{REQUIREMENTS}`" in terminal("refresh").stdout


def test_generate_with_no_key_says_which_to_set(terminal):
    result = terminal("generate", "brief", "a tool library", **NO_MODEL)

    assert "ANTHROPIC_API_KEY" in result.stdout
    assert result.returncode == 1


def test_diff_compares_the_files_with_the_merge_base(terminal):
    terminal.commit(files("brief", "requirements"))
    terminal.git("switch", "--quiet", "--create", "topic")
    terminal.write({BRIEF: samples.BRIEF.replace("Nineteen", "Eighteen")})

    difference = json.loads(terminal("diff", "--format", "json").stdout)

    assert [(c["family"], c["id"]) for c in difference["changed"]] == [
        ("brief", "goal-tools-return")
    ]
    assert "req-remind-borrower" in [change["id"] for change in difference["impacted"]]
    assert difference["added"] == difference["removed"] == []


@pytest.mark.parametrize("link", ["specifications", "specifications/pages"])
def test_nothing_is_written_through_a_symbolic_link(terminal, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    (terminal.path / link).parent.mkdir(exist_ok=True)
    (terminal.path / link).symlink_to(outside)
    terminal.write(files("brief"))

    result = terminal("refresh")

    assert "symbolic link" in result.stderr
    assert not list(outside.glob("*.md"))


def test_schema_prints_a_familys_json_schema(terminal):
    assert "goals" in json.loads(terminal("schema", "brief").stdout)["properties"]


def test_a_linked_readme_is_passed_over(terminal, model):
    terminal.write({"packages/README.md": "Linked words."})
    (terminal.path / "README.md").symlink_to("packages/README.md")
    (terminal.path / "docs").symlink_to("packages")
    model.answers({"product": "Toolshed"}, verdicts())

    assert terminal("generate", "brief", "a tool library").returncode == 0
    assert "Linked words" not in model.requests[0].text


def test_settings_are_found_from_beside_the_folder_that_they_name(terminal):
    settings = {".github/drafthand.yml": "folder: docs/specifications\n"}
    terminal.write(settings | {f"docs/{BRIEF}": "product: [\n"})
    terminal.path /= "docs"

    assert terminal("check").stdout.startswith(f"docs/{BRIEF}:")


def test_a_reader_that_has_had_enough_causes_no_noise(terminal):
    reader, writer = os.pipe()
    os.close(reader)

    result = terminal.spawn("check", stdout=writer)

    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize(
    ("command", "variables", "words"),
    [
        ("runs", {"PATH": "/nowhere"}, "needs git"),
        ("runs", {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}, "safe.directory"),
        ("refresh", {}, "specifications/pages could not be used"),
        ("fix", {}, "comment /drafthand fix"),
        ("serve --port 99999", {}, "up to 65535"),
    ],
)
def test_what_stands_in_the_way_is_named(terminal, command, variables, words):
    terminal.commit(files("brief") | {"specifications/pages": "A file, not a folder."})

    result = terminal(*command.split(), **variables)

    assert words in result.stderr
    assert result.returncode


def test_help_lists_the_commands_or_explains_one(terminal):
    assert "doctor" in terminal().stdout
    assert "edited since" in terminal("help", "undo").stdout
