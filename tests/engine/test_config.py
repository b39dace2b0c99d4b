import re
from pathlib import Path

import pytest

from bot.engine.config import ConfigError, read_config
from bot.engine.playbook import built_in_playbooks, packaged_text
from tests.engine.support import configured

SETTINGS = ".github/drafthand.yml"
BUILT_IN = built_in_playbooks()
NEW = "outputs: requirements\ninstructions: Cover privacy.\n"


def criterion(id):
    verdicts = "pass_when: a, concern_when: b, indeterminate_when: c, gap_when: d"
    return f"  - {{id: {id}, question: Is it, {verdicts}}}\n"


def mistakes(files):
    with pytest.raises(ConfigError) as refused:
        read_config({path: text.encode() for path, text in files.items()})
    return [(finding.file, finding.line, str(finding)) for finding in refused.value.findings]


@pytest.mark.parametrize("files", [{}, {SETTINGS: b""}, {SETTINGS: b"# Nothing yet.\nfolder:\n"}])
def test_no_configuration_gives_the_defaults(files):
    config = read_config(files)

    assert (config.folder, config.attempts, config.web_search) == ("specifications", 3, False)
    assert list(config.playbooks) == [*config.all, "scope"]


def test_settings_are_read_as_people_type_them():
    text = "\ufefffolder: ./docs/spec/\r\nattempts: 5\r\nweb_search: Yes\r\nprinciples: No ads\r\n"

    config = read_config({".github/drafthand.yaml": text.encode()})

    assert (config.folder, config.attempts, config.web_search) == ("docs/spec", 5, True)
    assert config.principles == ("No ads",)


@pytest.mark.parametrize(
    "folder",
    [".", "./", "/etc", "~/x", "..", "a/../..", ".git", "a/.GIT./b", ".github/specs", "git~1",
     "C:/x", "a\\b", ".g\u200cit", ":(top)"],
)  # fmt: skip
def test_the_folder_must_be_a_plain_subfolder(folder):
    [(file, line, message)] = mistakes({SETTINGS: f"attempts: 2\nfolder: '{folder}'"})

    assert (file, line) == (SETTINGS, 2)
    assert message.startswith("folder: ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("attempts: 6", "from 1 to 5"),
        ("attempts: none", "from 1 to 5"),
        ("atempts: 2", 'did you mean "attempts"'),
        ("base_url: https://example.org", 'unknown field "base_url"'),
        ("all: [brief, roadmpa]", 'did you mean "roadmap"'),
        ("all: [brief, brief]", "listed twice"),
        ("all: [requirements, brief]", 'list it after "brief"'),
        ("all: []", "at least one"),
        ("coding: {agent: [a], build: make test}", "no shell"),
        ("coding: {agent: [a], build: make, paths: ../x}", "out of the repository"),
    ],
)
def test_a_mistake_in_the_settings_has_a_file_a_line_and_a_cause(text, cause):
    [(file, line, message)] = mistakes({SETTINGS: f"language: English\n{text}\n"})

    assert (file, line) == (SETTINGS, 2)
    assert cause in message


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("instructions: Go.\noutputs: [requirments]", 2, 'did you mean "requirements"'),
        (NEW + "context:\n  - intent\n  - secrets", 5, 'no context source "secrets"'),
        (NEW + "requires: [intent]", 3, 'no family "intent"'),
        (NEW + "name: other", 3, "rename the file"),
        (NEW + "drop_criteria: [nope]", 3, 'no built-in criterion "nope"'),
        ("instructions: Go.", 1, "writes nothing"),
        ("outputs: [brief]", 1, "say what the model should write"),
        (NEW + "criteria:\n  - {id: a, question: Is it, pass_when: Yes}", 4, "add concern_when"),
        (NEW + "criteria:\n" + criterion("a") * 2, 5, "used twice"),
        (NEW + "criteria:\n" + criterion("Two words"), 4, "lower-case"),
        (NEW + "criteria:\n" + "".join(criterion(f"c{n}") for n in range(13)), 3, "12 at most"),
        pytest.param(NEW + "#" * 64_000, 1, "over 64,000 bytes", id="too large"),
    ],
)
def test_a_mistake_in_a_playbook_has_a_file_a_line_and_a_cause(text, line, cause):
    [found] = mistakes({".github/drafthand/privacy.yml": text})

    assert found[:2] == (".github/drafthand/privacy.yml", line)
    assert cause in found[2]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["drafthand/all.yml"], "already means something"),
        (["drafthand/my book.yml"], "named after its file"),
        (["drafthand/old/a.yml"], "subfolders"),
        (["drafthand/a.yaml", "drafthand/A.yml"], "keep one of the two"),
        ([f"drafthand/p{n}.yml" for n in range(21)], "20 playbook files at most"),
    ],
)
def test_a_playbook_file_that_cannot_be_used_is_never_ignored(names, cause):
    [(_, _, message)] = mistakes({f".github/{name}": NEW for name in names})

    assert cause in message


def test_the_mistakes_of_every_file_are_reported_together():
    files = {SETTINGS: "attempts: 0", ".github/drafthand.yaml": "", ".github/drafthand/a.yml": "["}

    assert [file for file, _, _ in mistakes(files)] == sorted(files)


def test_an_override_changes_only_what_it_names():
    text = "extra_instructions: Cite the law.\ndrop_criteria: sufficient\ncriteria:\n"
    text += criterion("lawful") + "  - {id: testable, gap_when: Any is vague.}\n"
    original = BUILT_IN["requirements"]

    playbook = configured(requirements=text).playbooks["requirements"]

    ids = [each.id for each in playbook.criteria]
    assert ids == ["testable", "within-scope", "relevant-links", "lawful"]
    assert playbook.criteria[0] == original.criteria[0].model_copy(
        update={"gap_when": "Any is vague."}
    )
    assert playbook.instructions == f"{original.instructions}\nCite the law."
    assert playbook.requires == original.requires
    assert configured().playbooks["requirements"] == original


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_playbook_passes_the_checks_that_a_teams_would(name):
    playbook = configured(copy=packaged_text(f"{name}.yaml")).playbooks["copy"]

    assert 3 <= len(playbook.criteria) <= 5
    assert playbook.criteria[-1].id == "relevant-links"


def test_the_examples_in_the_manual_work_together():
    manual = (Path(__file__).parents[2] / "docs/playbooks.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\n# (\S+)\n(.*?)```", manual, re.DOTALL)

    config = read_config({path: text.encode() for path, text in examples})

    assert config.coding.build == ("make", "test")
    assert config.playbooks["privacy"].outputs == ("requirements",)
    assert config.playbooks["requirements"].criteria[-1].id == "accessible"
