"""The real Drafthand service, as a child process that knows only what the sandbox tells it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import httpx

from bot.sandbox.server import LOOPBACK, free_port

COMMAND = [sys.executable, "-m", "bot.cli", "serve"]
PACKAGE_ROOT = Path(__file__).parents[2]
PATIENCE = 60.0
POLL_INTERVAL = 0.04


class ServiceError(Exception):
    """The service died or hung. The message ends with its log."""


class Service:
    def __init__(self, home: Path, environment: Mapping[str, str], http: httpx.Client) -> None:
        home.mkdir(parents=True)
        self.home = home
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "PYTHONPATH": str(PACKAGE_ROOT),
            "PYTHONUNBUFFERED": "1",
            "DRAFTHAND_DATA_DIR": str(home / "data"),
            **environment,
        }
        self.process: subprocess.Popen[bytes] | None = None
        self._log_path = home / "service.log"
        self._port = free_port()
        self._http = http
        self.url = f"http://{LOOPBACK}:{self._port}"

    @property
    def log(self) -> str:
        """Everything it has printed, across restarts."""
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    def start(self) -> None:
        """Start, or start again on the same port and data, and wait until it answers."""
        with self._log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [*COMMAND, "--host", LOOPBACK, "--port", str(self._port)],
                cwd=self.home,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._wait_until(lambda: self.jobs() is not None)

    def wait_until_serving(self) -> None:
        """Wait for the set-up page to give way to the App."""
        self._wait_until(lambda: self._health().get("status") == "ok")

    def stop(self) -> None:
        """Send SIGTERM and wait while it drains."""
        if process := self.process:
            process.terminate()
            process.wait(PATIENCE)
            self.process = None

    def kill(self) -> None:
        """Send SIGKILL."""
        if process := self.process:
            self.process = None
            process.kill()
            process.wait()

    def jobs(self) -> int | None:
        """How many jobs are queued or running, or None while it does not answer."""
        return self._health().get("jobs")

    def failure(self, what: str) -> ServiceError:
        return ServiceError(f"The service {what}. Its log ends:\n{self.log[-4000:]}")

    def _wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not ready():
            if time.monotonic() > deadline:
                raise self.failure(f"did not start within {PATIENCE:g} s")
            time.sleep(POLL_INTERVAL)

    def _health(self) -> dict[str, Any]:
        process = self.process
        # Another thread may kill it at any moment, which is no failure.
        if process and process.poll() is not None and self.process:
            raise self.failure(f"exited with status {process.returncode}")
        try:
            health = self._http.get(f"{self.url}/healthz")
        except httpx.TransportError:
            return {}
        return dict(health.json()) if health.is_success else {}
