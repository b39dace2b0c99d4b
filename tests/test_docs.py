"""The manual's commands, examples and links, tried against the product."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from bot.adapters.disk import read_files
from bot.cli.main import build_parser
from bot.commands.catalogue import COMMANDS
from bot.commands.grammar import find_command
from bot.engine.config import read_config
from families.coherence import faults
from families.specification import Specification
from tests.script import files

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TOKENS = {page: MarkdownIt("commonmark").enable("table").parse(page.read_text()) for page in PAGES}
EXAMPLE = ROOT / "examples/understudy"


def fences(*languages):
    every = (token for tokens in TOKENS.values() for token in tokens)
    return [token.content for token in every if token.type == "fence" and token.info in languages]


def spans(page, kind):
    return [span for token in TOKENS[page] for span in token.children or () if span.type == kind]


def typed(program):
    """Every code span and line of a shell example that starts with the program's name."""
    lines = [line for fence in fences("sh", "text") for line in fence.splitlines()]
    lines += [span.content for page in PAGES for span in spans(page, "code_inline")]
    found = [line for line in lines if line.startswith(f"{program} ")]
    assert found
    return found


def examples(prefix):
    """The examples whose first line is a comment that names their file."""
    named = (re.match(r"\{?# ([\w./-]+)", fence) for fence in fences("yaml", "python", "jinja"))
    return [(name[1], name.string) for name in named if name and name[1].startswith(prefix)]


def test_every_slash_command_exists():
    assert {find_command(line, "/drafthand").name for line in typed("/drafthand")} <= set(COMMANDS)


def test_every_terminal_command_parses():
    for line in typed("drafthand"):
        build_parser().parse_args(shlex.split(line, comments=True)[1:])


def test_every_make_target_exists():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)

    assert {line.split()[1] for line in typed("make")} <= set(targets)


def test_the_table_of_commands_has_them_all():
    listed = re.findall(r"^\| `(\w+)", (ROOT / "docs/commands.md").read_text(), re.MULTILINE)

    assert set(COMMANDS) <= set(listed)


def test_terminal_sessions_print_what_they_show(terminal):
    terminal.commit(read_files(EXAMPLE, ["specifications"]))
    sessions = re.findall(r"^\$ drafthand (.*)\n((?:[^$].*\n)*)", "".join(fences("console")), re.M)
    assert sessions

    for command, shown in sessions:
        result = terminal(*shlex.split(command))
        assert result.returncode == 0, result.stderr
        pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
        assert re.fullmatch(pattern, result.stdout.strip(), re.DOTALL), result.stdout


def test_example_specifications_and_configuration_are_sound():
    for path, text in examples("specifications/"):
        spec = Specification({path: text.encode()})
        assert spec.entries
        assert not faults(spec)
    playbooks = {path: text.encode() for path, text in examples(".github/drafthand/")}
    for path, text in examples(".github/drafthand.yml"):
        assert "privacy" in read_config(playbooks | {path: text.encode()}).playbooks


@pytest.mark.tier2
def test_a_rule_family_playbook_and_command_are_added_as_described(terminal, model, tmp_path):
    source = tmp_path / "source"
    for package in ("bot", "families"):
        shutil.copytree(ROOT / package, source / package)
    additions = [
        *examples(("bot/", "families/")),
        ("families/registry.py", "from families.risks import Risks\nFAMILIES['risks'] = Risks\n"),
        ("bot/commands/catalogue.py", "COMMANDS['count'] = Command('count', '', 'Count')\n"),
    ]
    for path, text in additions:
        with (source / path).open("a") as file:
            file.write(text)
    terminal.environment["PYTHONPATH"] = str(source)
    terminal.write(files("brief", "requirements"))
    model.answers({"risks": [{"id": "risk-theft", "statement": "Tools get stolen."}]})

    assert terminal.spawn("generate", "risks").returncode == 0
    assert "Tools get stolen." in terminal.read("specifications/pages/risks.md")
    assert "4 of 4 requirements have a priority" in terminal.spawn("check").stdout
    assert terminal.spawn("count").stdout == "The specification has 17 items.\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in spans(page, "link_open"):
        path, _, anchor = link.attrs["href"].partition("#")
        if "://" not in path:
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), path
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
