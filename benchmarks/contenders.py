"""Drafthand, pr-agent and Probot as servers, each pointed at the sandbox and at nothing else."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from benchmarks import peers
from benchmarks.rig import DRAFTHAND, GENERATE, clean_environment, wait_until
from bot.sandbox.server import LOOPBACK, free_port
from bot.sandbox.world import Sandbox

# It only reacts and comments, which is less than either of the others does.
PROBOT_APP = """
export default (app) => app.on("issue_comment.created", async (context) => {
  const { comment } = context.payload;
  if (!comment.body.startsWith("/hello")) return;
  const { issues, reactions } = context.octokit.rest;
  await reactions.createForIssueComment(context.repo({ comment_id: comment.id, content: "eyes" }));
  await issues.createComment(context.issue({ body: "Hello" }));
});
"""


@dataclass(frozen=True)
class Contender:
    command: str
    """A comment that makes it work."""
    path: str
    port: int
    program: Sequence[str | Path]
    variables: dict[str, str]


@dataclass(frozen=True)
class Server:
    command: str
    url: str
    process: psutil.Process
    start_seconds: float

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 2**20

    @property
    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


def drafthand(sandbox: Sandbox) -> Contender:
    port = free_port()
    program = [DRAFTHAND, "serve", "--port", str(port)]
    return Contender(GENERATE, "/webhook", port, program, sandbox.environment())


def pr_agent(sandbox: Sandbox) -> Contender:
    folder, app, port = peers.pr_agent(), sandbox.github.app, free_port()
    variables = {
        "GITHUB__BASE_URL": sandbox.github.api_url,
        "GITHUB__APP_ID": str(app.id),
        "GITHUB__PRIVATE_KEY": app.pem,
        "GITHUB__WEBHOOK_SECRET": app.webhook_secret,
        "ANTHROPIC__KEY": sandbox.model.api_key,
        "ANTHROPIC_API_BASE": sandbox.url,
        "CONFIG__MODEL": "anthropic/claude-sonnet-4-6",
        "CONFIG__FALLBACK_MODELS": "[]",
        "CONFIG__LOG_LEVEL": "INFO",
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
        "HF_HUB_OFFLINE": "1",
        "OTEL__IS_ENABLED": "false",
        "TIKTOKEN_CACHE_DIR": str(
            next(folder.glob("lib/*/*/litellm/litellm_core_utils/tokenizers"))
        ),
    }
    program = [folder / "bin/uvicorn", "pr_agent.servers.github_app:app", "--port", str(port)]
    return Contender("/review", "/api/v1/github_webhooks", port, program, variables)


def probot(sandbox: Sandbox) -> Contender:
    folder, app, port = peers.probot(), sandbox.github.app, free_port()
    (folder / "app.mjs").write_text(PROBOT_APP)
    variables = {
        "APP_ID": str(app.id),
        "PRIVATE_KEY": app.pem,
        "WEBHOOK_SECRET": app.webhook_secret,
        "HOST": LOOPBACK,
        "PORT": str(port),
        "GHE_HOST": sandbox.url.removeprefix("http://"),
        "GHE_PROTOCOL": "http",
    }
    program = [folder / "node_modules/.bin/probot", "run", folder / "app.mjs"]
    return Contender("/hello", "/api/github/webhooks", port, program, variables)


@contextmanager
def running(contender: Contender, home: Path) -> Iterator[Server]:
    url = f"http://{LOOPBACK}:{contender.port}{contender.path}"
    home.mkdir(exist_ok=True)
    environment = clean_environment(home, **contender.variables)
    with (home / "server.log").open("ab") as log, httpx.Client(trust_env=False) as client:
        started = time.monotonic()
        process = subprocess.Popen(
            contender.program, cwd=home, env=environment, stdout=log, stderr=log
        )
        try:
            wait_until(lambda: _answers(client, url))
            seconds = time.monotonic() - started
            yield Server(contender.command, url, psutil.Process(process.pid), seconds)
        finally:
            process.kill()
            process.wait()


def _answers(client: httpx.Client, url: str) -> bool:
    try:
        client.post(url, content="{}")
    except httpx.TransportError:
        return False
    return True
