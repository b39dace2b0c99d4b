"""The two jobs of the implement workflow, against the sandbox."""

import json

import pytest
import yaml

from bot.cli.implement import run_job
from bot.engine.refusal import Refusal
from bot.sandbox.github import faults
from bot.sandbox.world import Sandbox
from tests.cli.variables import only
from tests.cli.workflow import Workflow
from tests.coding import BAD, GOOD, Agent

AGENT_KEY = "the-agent's-own-key"


class ImplementWorkflow(Workflow):
    """One run, set off by a comment, in a checkout of the default branch."""

    def __init__(self, sandbox, repo, terminal, folder):
        super().__init__(sandbox, repo, folder)
        self.terminal, self.artifact = terminal, folder / "drafthand-implement"
        terminal.git("pull", "--quiet", "--depth=1", str(repo.path), "main")

    def trigger(self, pr, by="lead"):
        pr.comment("/drafthand implement pilot", by=by)
        self.pr, self.delivery = pr, self.sandbox.deliveries[-1]

    def run(self, job):
        variables = self.environment(
            read_only=job == "build",
            delivery=self.delivery,
            AGENT_KEY=AGENT_KEY,
            GITHUB_WORKSPACE=self.terminal.path,
            RUNNER_TEMP=self.artifact.parent,
        )
        with only(self.terminal.environment | variables):
            return run_job(job)

    def forge(self, patch):
        """What a build job could leave if its agent took it over."""
        self.artifact.mkdir(exist_ok=True)
        report = {"start": self.pr.head, "effort": {"builds": [{"status": 0, "output": ""}]}}
        (self.artifact / "report.json").write_text(json.dumps(report))
        (self.artifact / "changes.patch").write_text(patch)

    @property
    def reply(self):
        ours = [c.body for c in self.pr.comments if c.author == "github-actions[bot]"]
        return [body for body in ours if body.startswith("<!-- drafthand reply")][-1]


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    """With no service, so that only the workflow answers."""
    with Sandbox(tmp_path_factory.mktemp("implement")) as sandbox:
        yield sandbox


@pytest.fixture
def agent(tmp_path):
    return Agent(tmp_path / "agent")


@pytest.fixture
def repo(sandbox, agent, tmp_path):
    project = agent.project(build=["sh", "-c", "echo $AGENT_KEY; sh build.sh"])
    return sandbox.create_repository(f"acme/{tmp_path.name}", project)


@pytest.fixture
def workflow(sandbox, repo, terminal, tmp_path):
    return ImplementWorkflow(sandbox, repo, terminal, tmp_path)


def new_file(path, mode="100644"):
    header = f"diff --git a/{path} b/{path}\nnew file mode {mode}\n"
    return f"{header}--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+x\n"


def test_one_job_builds_without_writing_and_the_other_commits(workflow, repo, agent, sandbox):
    own_settings = {".github/drafthand.yml": "coding: {agent: [false], build: [true]}\n"}
    pr = repo.open_pull_request(own_settings | {"src/old.txt": "old\n"})
    start = pr.head
    tools = r"git mv src/old.txt 'src/né w'; printf '\0\1' > src/run; chmod +x src/run"
    agent.will([GOOD, ["shell", tools], ["write", "tests/locker.sh", "# ac-code-expires\n"]])
    workflow.trigger(pr)

    assert workflow.run("build") == 0
    assert pr.head == start
    assert "http" not in workflow.terminal.read(".git/config")
    sandbox.faults.once(faults.error_after, at="POST .*git-receive-pack")
    assert workflow.run("commit") == 0

    assert not sandbox.faults.pending
    commit = pr.commits[-1]
    assert commit.parents == [start]
    assert "Drafthand-Run" not in commit.trailers
    pushed = workflow.terminal.git("-C", str(repo.path), "rev-parse", f"{pr.head}^{{tree}}")
    assert pushed == workflow.terminal.git("write-tree")
    assert pr.checks
    assert "attempt 1 passed" in workflow.reply
    assert "1 of 3 named by a test file" in workflow.reply
    assert "```text\n***\n```" in workflow.reply


def test_work_that_never_builds_stays_in_the_artifact(workflow, pr, agent):
    agent.will([BAD], [], [])
    workflow.trigger(pr)

    assert (workflow.run("build"), workflow.run("commit")) == (1, 1)

    assert len(pr.commits) == 1
    assert "+jams" in (workflow.artifact / "changes.patch").read_text()
    assert "attempt 3 failed" in workflow.reply


@pytest.mark.parametrize(
    ("fork", "by", "words"), [(True, "lead", "fork"), (False, "stranger", "write access")]
)
def test_both_jobs_refuse_forks_and_strangers(workflow, repo, agent, fork, by, words):
    pr = repo.open_pull_request({"notes.txt": "To do\n"}, fork=fork)
    workflow.trigger(pr, by)

    with pytest.raises(Refusal, match=words):
        workflow.run("build")
    workflow.forge(new_file("src/new.txt"))

    assert workflow.run("commit") == 1
    assert words in workflow.reply
    assert not agent.heard
    assert not (workflow.terminal.path / "notes.txt").exists()


def test_the_commit_job_believes_only_what_it_checks(workflow, pr, agent):
    workflow.trigger(pr)

    def reply():
        assert workflow.run("commit") == 1
        return workflow.reply

    assert "no usable result" in reply()
    workflow.forge(new_file("src/fine.txt") + new_file(".github/workflows/ci.yml"))
    assert "`.github/workflows/ci.yml`, which it may not" in reply()
    workflow.forge(new_file("src/link", mode="120000"))
    assert "`src/link`, which it may not" in reply()
    workflow.forge(new_file("src/../../out"))
    assert "cannot be applied" in reply()
    workflow.forge(new_file("src/fine.txt"))
    pr.push({"notes.txt": "Done\n"})
    assert "has moved" in reply()
    assert len(pr.commits) == 2


def test_a_push_at_the_last_moment_is_not_overwritten(workflow, pr, sandbox):
    workflow.trigger(pr)
    workflow.forge(new_file("src/fine.txt"))
    push = faults.before(lambda: pr.push({"notes.txt": "Done\n"}, wait=False))
    sandbox.faults.once(push, at="POST .*git-receive-pack")

    assert workflow.run("commit") == 1

    assert pr.commits[-1].files == ["notes.txt"]
    assert "would not take the push" in workflow.reply


def test_no_agent_starts_beside_stored_credentials(workflow, pr, agent):
    workflow.terminal.git("config", "http.https://example.org/.extraheader", "Authorization: x")
    workflow.trigger(pr)

    assert workflow.run("build") == 1

    assert "persist-credentials: false" in (workflow.artifact / "report.json").read_text()
    assert not agent.heard


def test_the_workflow_keeps_the_agent_apart_from_write_access(request):
    text = (request.config.rootpath / "docs/workflows/implement.yml").read_text()
    build, commit = yaml.safe_load(text)["jobs"].values()

    assert set(build["permissions"].values()) == {"read"}
    assert build["steps"][0]["with"] == {"persist-credentials": False}
    assert not any("run" in step or "checkout" in step["uses"] for step in commit["steps"])
