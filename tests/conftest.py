"""One sandbox and one real service for the whole run; a new repository for every test."""

import itertools
import os
import subprocess
import sys

import pytest

from bot.sandbox.world import Sandbox
from tests.cli.program import run_here
from tests.script import files

_names = itertools.count(1)


@pytest.fixture(scope="session")
def sandbox(tmp_path_factory):
    with Sandbox(tmp_path_factory.mktemp("sandbox")) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def service(sandbox):
    return sandbox.start_service(DRAFTHAND_MODEL_RETRIES="1")


@pytest.fixture
def model(sandbox):
    """The scripted model. A call that the test did not script, or an answer left over, fails it."""
    sandbox.model.reset()
    yield sandbox.model
    assert not sandbox.model.unscripted
    assert not sandbox.model.queue


@pytest.fixture
def new_repo(sandbox, service, model):
    """Makes repositories with the App installed. A fault in the service's log fails the test."""
    logged = len(service.log)
    yield lambda *arguments, **options: sandbox.create_repository(
        f"acme/toolshed-{next(_names)}", *arguments, **options
    )
    sandbox.settle()
    assert "Traceback" not in service.log[logged:], service.log[logged:]


@pytest.fixture
def repo(new_repo):
    """Its default branch has a brief and nothing more."""
    return new_repo(files("brief"))


@pytest.fixture
def pr(repo):
    """A pull request that has not touched the specification yet."""
    return repo.open_pull_request({"notes.txt": "To do\n"})


class Terminal:
    """A folder in which to run the real `drafthand` and the real git."""

    def __init__(self, path, environment):
        self.path = path
        self.environment = environment

    def __call__(self, *arguments, **variables):
        return run_here(arguments, self.path, self.environment | variables)

    def spawn(self, *arguments, stdout=subprocess.PIPE, **variables):
        """In a process of its own, for what only that can show."""
        return subprocess.run(
            [sys.executable, "-m", "bot.cli", *arguments],
            cwd=self.path,
            env=self.environment | variables,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )

    def git(self, *arguments):
        return subprocess.check_output(
            ["git", *arguments], cwd=self.path, env=self.environment, text=True
        ).strip()

    def write(self, contents):
        for name, content in contents.items():
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.path / name).read_text()

    def commit(self, contents, message="Edit by hand"):
        self.write(contents)
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", message)


@pytest.fixture
def terminal(tmp_path, sandbox, model, request):
    """An empty git repository on `main`, with the scripted model as its model."""
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
        "PYTHONPATH": str(request.config.rootpath),
        "ANTHROPIC_API_KEY": model.api_key,
        "ANTHROPIC_BASE_URL": sandbox.url,
    }
    terminal = Terminal(tmp_path / "checkout", environment)
    terminal.path.mkdir()
    terminal.git("init", "--quiet", "--initial-branch=main")
    terminal.git("config", "user.name", "lead")
    terminal.git("config", "user.email", "lead@example.org")
    return terminal
