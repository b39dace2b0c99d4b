"""`implement` in a checkout, with real git and a scripted agent on real pipes."""

import sys
from contextlib import suppress
from datetime import date

import psutil
import pytest

from bot.adapters.disk import YAML, read_files
from bot.adapters.git.checkout import Checkout
from bot.commands.arguments import Arguments
from bot.commands.host import Host
from bot.commands.implement import run
from bot.engine.config import CONFIG_PATHS, read_config
from bot.engine.refusal import Refusal
from bot.views.markdown import render
from bot.views.place import Place
from tests.cli.variables import only
from tests.coding import BAD, COMPLAINT, GOOD, Agent

IN_A_SECOND = {"DRAFTHAND_CODING_MINUTES": "0.015"}


@pytest.fixture
def agent(tmp_path):
    return Agent(tmp_path / "agent")


@pytest.fixture
def implement(terminal, agent):
    """Commits the project, with any other `coding` settings, and implements the pilot in it."""

    async def implement(*turns, uncommitted=None, variables=None, **coding):
        terminal.commit(agent.project(**coding))
        terminal.write(uncommitted or {})
        agent.will(*turns)
        config = read_config(read_files(terminal.path, CONFIG_PATHS, YAML))
        checkout = Checkout(terminal.path, config.folder, "1", commits=True)
        host = Host("1", date.today(), config, checkout, model=None, progress=print)
        with only(terminal.environment | (variables or {})):
            return await run(host, Arguments.from_shell(["pilot"]))

    return implement


def committed(terminal):
    return terminal.git("diff", "--name-only", "HEAD^", "HEAD").split("\n")


def has_ended(process_id):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    return True


def test_a_failed_build_goes_back_word_for_word_and_the_repair_is_committed(terminal, agent):
    terminal.commit(agent.project())
    agent.will([BAD], [GOOD, ["write", "tests/locker.py", "def test_ac_code_expires(): ...\n"]])

    result = terminal("implement", "release-pilot")

    assert result.returncode == 0, result.stderr
    task, repair = agent.prompts
    assert "When the reservation has ended, its code opens nothing." in task
    assert repair.endswith(f"{COMPLAINT}\n")
    assert committed(terminal) == ["src/locker.txt", "tests/locker.py"]
    assert terminal.git("log", "-1", "--format=%s%(trailers)") == "Implement Pilot"
    assert terminal.git("status", "--porcelain") == ""
    assert "attempt 1 failed with status 1; attempt 2 passed." in result.stdout
    assert "1 of 3 named by a test file" in result.stdout
    assert "`ac-code-expires` in `tests/locker.py`" in result.stdout
    assert "no sandbox" in result.stdout


async def test_after_three_failures_the_work_is_kept_and_not_committed(implement, terminal, agent):
    own_commit = ["shell", "git commit --quiet --all --message 'Mine'"]

    outcome = await implement([BAD, own_commit], [BAD], [BAD], [GOOD])

    assert not outcome.ok
    assert len(agent.prompts) == 3
    assert terminal.git("rev-list", "--count", "HEAD") == "1"
    assert terminal.read("src/locker.txt") == "jams\n"
    assert COMPLAINT in render(outcome, Place("drafthand"))


async def test_paths_that_escape_are_denied_with_links_resolved(implement, terminal, agent):
    (terminal.path / "src").mkdir()
    (terminal.path / "src/away").symlink_to(agent.folder)
    (terminal.path / "src/script").symlink_to("../build.sh")
    escapes = [
        ["write", "../agent/planted", "x"],
        ["write", "src/away/planted", "x"],
        ["write", "src/script", "true"],
        ["write", "src/../.git/hooks/pre-commit", "x"],
        ["read", "src/away/script.json"],
        ["read", ".git/config"],
    ]

    outcome = await implement([*escapes, ["read", "build.sh", {"line": 2, "limit": 1}], GOOD])

    assert agent.answers == [*[None] * 6, {"content": f"{COMPLAINT}\n"}, {}]
    assert not (agent.folder / "planted").exists()
    assert committed(terminal) == ["src/locker.txt"]
    assert "2 permitted, 6 denied" in render(outcome, Place("drafthand"))


async def test_permission_is_given_once_and_by_the_paths_declared(implement, agent):
    requests = [
        ["ask", "edit", ["src/new.txt"]],
        ["ask", "edit", ["src/new.txt", "build.sh"]],
        ["ask", "read", ["build.sh"]],
        ["ask", "read", ["../agent/script.json"]],
        ["ask", "execute", ["."]],
        ["ask", "edit", ["src/new.txt"], ["allow_always"]],
    ]

    outcome = await implement(requests)

    allow, reject = "allow_once", "reject_once"
    choices = [answer["outcome"].get("optionId") for answer in agent.answers[:6]]
    assert choices == [allow, reject, allow, reject, allow, None]
    assert "1 declared no path" in render(outcome, Place("drafthand"))


async def test_changes_out_of_bounds_cannot_make_the_build_pass(implement, terminal, agent):
    cheat = "echo true > build.sh; ln -s .. src/up; echo x > hidden; echo hidden > .gitignore"
    swap = "rm -r .github; touch .github"
    terminal.write({".env": "mine\n"})

    outcome = await implement([["shell", cheat], ["shell", swap]], [GOOD])

    set_aside = outcome.effort.set_aside
    assert [build.status for build in outcome.effort.builds] == [1, 0]
    strays = ".github, .github/drafthand.yml, .gitignore, build.sh, hidden, src/up"
    assert f"taken back: {strays}\n" in agent.prompts[1]
    assert terminal.git("show", f"{set_aside['build.sh']}:build.sh") == "true"
    assert committed(terminal) == ["src/locker.txt"]
    assert terminal.read(".env") == "mine\n"


async def test_what_the_build_writes_is_not_committed(implement, terminal):
    untidy = ["sh", "-c", "echo x > src/out.o; echo y >> .gitignore; sh build.sh"]

    outcome = await implement([BAD], [GOOD], build=untidy)

    assert sorted(outcome.effort.leavings) == [".gitignore", "src/out.o"]
    assert committed(terminal) == ["src/locker.txt"]
    assert terminal.git("status", "--porcelain") == ""


async def test_no_agent_build_or_hook_gets_githubs_credentials(implement, terminal):
    withheld = dict.fromkeys(
        ["GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "DRAFTHAND_PRIVATE_KEY", "ACTIONS_RUNTIME_TOKEN"],
        "withheld",
    )
    variables = withheld | {"RENAMED": "ghp_withheld" + "0" * 30, "AGENT_KEY": "passed-on"}
    terminal.write({".git/hooks/pre-commit": "#!/bin/sh\nenv > .env\n"})
    (terminal.path / ".git/hooks/pre-commit").chmod(0o755)

    outcome = await implement([["shell", "env > src/env"]], variables=variables, build=["env"])

    for seen in terminal.read("src/env"), outcome.effort.builds[0].output, terminal.read(".env"):
        assert "passed-on" in seen
        assert "withheld" not in seen


async def test_a_hung_agent_is_ended_with_all_that_it_started(implement, terminal, agent):
    hang = f"sleep 600 & echo $! > {agent.folder}/child; wait"

    outcome = await implement([GOOD, ["shell", hang]], variables=IN_A_SECOND)

    assert not outcome.ok
    assert "was stopped" in outcome.effort.problem
    assert has_ended(int((agent.folder / "child").read_text()))
    assert [change.path for change in outcome.changes] == ["src/locker.txt"]


async def test_a_hung_build_is_ended_and_counts_as_a_failure(implement, agent):
    hang = f"sh build.sh || {{ sleep 600 & echo $! > {agent.folder}/child; wait; }}"

    outcome = await implement([BAD], [GOOD], build=["sh", "-c", hang], variables=IN_A_SECOND)

    assert [build.status for build in outcome.effort.builds] == [None, 0]
    assert COMPLAINT in agent.prompts[1]
    assert has_ended(int((agent.folder / "child").read_text()))


@pytest.mark.parametrize(
    ("turn", "coding", "words"),
    [
        ([["crash", "Log in first"]], {}, "exited before it had finished. It wrote: Log in first"),
        ([], {"agent": ["no-such-agent"]}, "`no-such-agent` could not be started"),
        ([], {"variables": {"DRAFTHAND_CODING_MINUTES": "1h"}}, "must be a number"),
        ([], {"build": ["true"]}, "changed no file"),
        ([GOOD, ["shell", "git init --quiet src/own"]], {}, "`src/own/` is a submodule or"),
        ([GOOD, ["shell", "git switch --quiet -c other"]], {}, "another branch"),
    ],
)
async def test_a_stop_says_why_and_commits_nothing(implement, terminal, turn, coding, words):
    outcome = await implement(turn, **coding)

    assert words in outcome.effort.problem
    assert terminal.git("rev-list", "--count", "--all") == "1"


async def test_a_dirty_checkout_is_refused_before_the_agent_starts(implement, agent):
    with pytest.raises(Refusal, match="uncommitted changes"):
        await implement([GOOD], uncommitted={"notes.txt": "To do\n"})
    assert not agent.heard


async def test_without_the_extra_it_says_how_to_install_it(implement, monkeypatch):
    monkeypatch.setitem(sys.modules, "acp", None)

    with pytest.raises(Refusal, match=r"pip install '\.\[implement\]'"):
        await implement([GOOD])


@pytest.mark.tier2
async def test_it_talks_to_an_agent_that_we_did_not_write(implement, request):
    example = "node_modules/@agentclientprotocol/sdk/dist/examples/agent.js"

    outcome = await implement(
        agent=["node", str(request.config.rootpath / example)], build=["true"]
    )

    [asked] = outcome.effort.permissions
    assert asked.objection == "it leads out of the repository"
    assert outcome.effort.problem == "The agent changed no file that it may."
