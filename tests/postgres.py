"""A throwaway Postgres on loopback. Import the fixture into a test module marked `tier2`."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.sandbox.server import LOOPBACK, free_port


@contextmanager
def running_postgres():
    """Yields the address of an empty database."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    program = shutil.which("pg_ctl") or (debian and debian[-1])
    assert program, "These tests need Postgres: install it, or put pg_ctl on the PATH."
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            command = [program, "--silent", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True)

        control("init", "-o", "--username=drafthand --auth=trust --encoding=UTF8 --no-sync")
        control("start", "--log", f"{folder}/log", "-o", f"-h {LOOPBACK} -p {port} -k {folder}")
        try:
            yield f"postgresql://drafthand@{LOOPBACK}:{port}/postgres"
        finally:
            control("stop", "--mode", "immediate")


@pytest.fixture(name="database_url")
def postgres():
    with running_postgres() as url:
        yield url
