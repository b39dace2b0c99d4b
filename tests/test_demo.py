"""`drafthand demo`, run as a newcomer runs it."""

import os
import re
import shutil
from pathlib import Path

import pytest

from bot.adapters.disk import read_files
from bot.sandbox.model_script import BAD_KEY
from families.registry import FAMILIES
from tests.conftest import Terminal

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "understudy"
# Each of these would stop the story if it reached the service.
OWN_APP = {"DRAFTHAND_COMMAND": "/other", "DRAFTHAND_DATABASE_URL": "not a database"}
OWN_MODEL = {"DRAFTHAND_PROVIDER": "none", "ANTHROPIC_API_KEY": "sk-ant-dummy"}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """What it printed, and a terminal in the checkout that it left."""
    home = tmp_path_factory.mktemp("demo")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONPATH": str(ROOT)}
    (home / "demo" / "understudy-1").mkdir(parents=True)
    done = Terminal(home, environment).spawn("demo", **OWN_APP, **OWN_MODEL)
    assert (done.returncode, done.stderr) == (0, "")
    return " ".join(done.stdout.split()), Terminal(home / "demo" / "understudy-2", environment)


def test_it_tells_the_whole_story_in_order_with_folds_folded(demo):
    printed, _ = demo
    story = [
        "The model's answers are scripted",
        "lead on #1: /drafthand generate",
        "after 1 repair",
        "▸ Trace",
        "Concern on testable",
        "lead replied: /drafthand fix",
        "within 5 minutes",
        "drafthand[bot] resolved the thread",
        "/drafthand fix No.",
        "drafthand[bot] resolved the thread",
        "lead merged #2",
        "Impact:",
        "lead merged #4",
        "lead on #3: /drafthand revert",
        "lead merged #5",
        "The repository is in demo/understudy-2",
    ]
    assert re.search(".*".join(map(re.escape, story)), printed), printed
    assert not re.search("Tokens in|<details|<!--|http://", printed)


def test_it_leaves_an_ordinary_checkout_with_one_edit_reverted_and_the_later_one_kept(demo):
    _, checkout = demo

    assert checkout.git("status", "--short", "--branch") == "## main"
    assert all(checkout.read(f"specifications/{family}.yaml") for family in FAMILIES)
    page = checkout.read("specifications/pages/requirements.md")
    assert "`req-cap-asks` · functional · must" in page
    assert "`req-monthly-summary` · functional · should" in page


def test_the_example_is_what_the_demo_produces(demo):
    _, checkout = demo
    if os.environ.get("UPDATE_EXAMPLES"):
        shutil.rmtree(EXAMPLE, ignore_errors=True)
        shutil.copytree(checkout.path / "specifications", EXAMPLE / "specifications")

    assert undated(EXAMPLE) == undated(checkout.path), "examples/README.md says how to update it"


def undated(root):
    files = read_files(root, ["specifications"])
    return {path: re.sub(r"\d{4}-\d\d-\d\d", "DATE", text.decode()) for path, text in files.items()}


def test_it_overwrites_nothing(terminal):
    terminal.write({"mine/notes.txt": "Keep"})

    done = terminal("demo", "--folder", "mine")

    assert (done.returncode, done.stdout) == (1, "")
    assert "mine is in use" in done.stderr


@pytest.mark.tier2  # it starts a second service, for which the first tier has no time
def test_live_uses_the_users_model_and_playbooks_and_copes_with_a_failure(terminal, model):
    terminal.write({".github/drafthand.yml": "principles: [Plain words only]\n"})
    model.answers(BAD_KEY)

    done = terminal.spawn("demo", "--live", DRAFTHAND_MODEL="claude-of-my-own", **OWN_APP)

    _probe, draft = model.requests
    assert draft.body["model"] == "claude-of-my-own"
    assert "Plain words only" in draft.text
    assert "scripted" not in done.stdout
    assert "Brief failed" in done.stdout
    assert done.returncode == 1
    assert "Nothing was drafted" in done.stderr
