"""The peers, installed from their registries into a scratch folder on first use."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

SCRATCH = Path(os.environ.get("BENCHMARK_SCRATCH", Path(__file__).parents[1] / ".scratch"))
VERSIONS = {"strictdoc": "0.33.0", "pr-agent": "0.49.0", "probot": "14.3.2"}


def strictdoc() -> Path:
    return _virtual_environment("strictdoc", sys.executable) / "bin/strictdoc"


def pr_agent() -> Path:
    """Its virtual environment. It needs Python 3.12."""
    python = os.environ.get("BENCHMARK_PYTHON312") or shutil.which("python3.12")
    if python is None:
        sys.exit("pr-agent needs Python 3.12: put it on the path, or set BENCHMARK_PYTHON312.")
    return _virtual_environment("pr-agent", python, extra="[github]")


def probot() -> Path:
    folder = SCRATCH / f"probot-{VERSIONS['probot']}"
    if not (folder / "node_modules/.bin/probot").exists():
        package = f"probot@{VERSIONS['probot']}"
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, package], check=True)
    return folder


def _virtual_environment(name: str, python: str, extra: str = "") -> Path:
    folder = SCRATCH / f"{name}-{VERSIONS[name]}"
    if not (folder / "ready").exists():
        subprocess.run([python, "-m", "venv", folder], check=True)
        package = f"{name}{extra}=={VERSIONS[name]}"
        subprocess.run([folder / "bin/pip", "install", "--quiet", package], check=True)
        (folder / "ready").touch()
    return folder
