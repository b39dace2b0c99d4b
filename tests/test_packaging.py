"""What people install: the wheel, the Action and the workflows to copy."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import yaml

from bot.sandbox.world import Sandbox
from tests.cli.workflow import Workflow
from tests.script import files

ROOT = Path(__file__).parents[1]
WORKFLOWS = sorted((ROOT / "docs/workflows").glob("*.yml"))
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = ACTION["runs"]["steps"]
SCRIPTS = {step["name"]: step["run"] for step in STEPS if "run" in step}


def run(*command, cwd, **variables):
    """With only these variables, or with the whole environment if there are none."""
    environment = {"PATH": os.environ["PATH"], "HOME": cwd, **variables} if variables else None
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A virtual environment with the built wheel in it. It borrows the dependencies of this one."""
    folder = tmp_path_factory.mktemp("runner")
    home, pip = folder / "drafthand", [sys.executable, "-m", "pip"]
    run(*pip, "wheel", "--no-deps", ROOT, cwd=folder)
    run(sys.executable, "-m", "venv", "--without-pip", home, cwd=folder)
    [wheel] = folder.glob("*.whl")
    run(*pip, "--python", home, "install", "--no-deps", wheel, cwd=folder)
    [packages] = home.glob("lib/*/site-packages")
    # Python does not follow that folder's own .pth files, so the checkout stays out of reach.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return home


def test_no_value_is_pasted_into_a_shell_line():
    workflows = [yaml.safe_load(file.read_text()) for file in WORKFLOWS]
    steps = [step for each in workflows for job in each["jobs"].values() for step in job["steps"]]

    assert not [step for step in (*STEPS, *steps) if "${{" in step.get("run", "")]


def test_the_workflow_lets_no_run_cancel_another_and_checks_nothing_out():
    workflow = yaml.safe_load((ROOT / "docs/workflows/drafthand.yml").read_text())
    [job] = workflow["jobs"].values()

    assert "concurrency" not in {*workflow, *job}
    assert [step["uses"] for step in job["steps"]] == ["your-org/drafthand@main"]


@pytest.mark.tier2
def test_the_demo_runs_from_the_wheel_outside_the_checkout(installed, tmp_path):
    program = installed / "bin/drafthand"

    run(program, "demo", "--folder", "story", cwd=tmp_path, COLUMNS="100")

    run(program, "check", cwd=tmp_path / "story", COLUMNS="100")
    assert (tmp_path / "story/specifications/requirements.yaml").exists()


@pytest.mark.tier2
def test_the_wheel_holds_the_manifest_and_every_file_of_the_packages(installed):
    [packages] = installed.glob("lib/*/site-packages")
    sources = [path for name in ("bot", "families") for path in (ROOT / name).rglob("*.*")]
    wanted = [path.relative_to(ROOT) for path in sources if path.suffix != ".pyc"]
    script = "from bot.service.setup.manifest import *; print(read_manifest()['name'])"

    assert [path for path in wanted if not (packages / path).exists()] == []
    assert run(installed / "bin/python", "-c", script, cwd=installed) == "Drafthand\n"


@pytest.mark.tier2
def test_the_action_runs_neither_a_checkouts_code_nor_a_comments_text(installed, tmp_path):
    workspace = tmp_path / "workspace"
    for package in ("bot", "yaml"):
        (workspace / package).mkdir(parents=True)
        (workspace / package / "__init__.py").write_text("open('ran', 'w')")
    with Sandbox(tmp_path / "sandbox") as sandbox:
        repo = sandbox.create_repository("acme/toolshed", files("brief"))
        pr = repo.open_pull_request({"notes.txt": "To do\n"})
        pr.comment('/drafthand status\n\n"; touch ran; echo "$(touch ran)')
        variables = Workflow(sandbox, repo, tmp_path).environment()
        variables |= {"RUNNER_TEMP": installed.parent, "JOB": "respond", "PYTHONPATH": "."}

        run("bash", "-ec", SCRIPTS["Run Drafthand"], cwd=workspace, **variables)

    assert "requirements" in pr.bot_comments[0].body
    assert not (workspace / "ran").exists()


@pytest.mark.tier2
def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(tmp_path):
    assert shutil.which("actionlint"), "This test needs `actionlint` on the PATH."
    run("git", "init", "--quiet", cwd=tmp_path)
    shutil.copy(ROOT / "action.yml", tmp_path)
    folder = tmp_path / ".github/workflows"
    folder.mkdir(parents=True)
    for file in WORKFLOWS:
        (folder / file.name).write_text(re.sub(r"your-org/drafthand@\S+", "./", file.read_text()))
    # actionlint reads an action's inputs but not its steps, so those become a workflow too.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": STEPS}
    steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    (folder / "steps.yml").write_text(yaml.safe_dump(steps))

    assert run("actionlint", cwd=tmp_path) == ""
