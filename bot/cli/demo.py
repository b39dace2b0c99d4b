"""`drafthand demo`: the real service against the sandbox, in the terminal or as a page."""

import asyncio
import itertools
import math
import os
import signal
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from bot.adapters.disk import YAML, read_files
from bot.adapters.model.settings import ModelSettings
from bot.cli.environment import probe_model
from bot.commands.outcome import Refused
from bot.engine.config import CONFIG_PATHS, read_config
from bot.engine.refusal import Refusal
from bot.sandbox.demo import plot, script
from bot.sandbox.demo.transcript import Transcript
from bot.sandbox.github.git import Git
from bot.sandbox.people.repository import Repository
from bot.sandbox.service import ServiceError
from bot.sandbox.web.site import Site
from bot.sandbox.world import Sandbox
from bot.views.data import refusal_lines

_SCRIPTED = "The model's answers are scripted; --live uses a real model."
# What a provider needs to sign in and be reached. HOME holds the clouds' own credentials.
_PROVIDERS = ("ANTHROPIC_", "AWS_", "CLOUD_ML_", "GOOGLE_", "SSL_CERT_", "HTTPS_PROXY", "NO_PROXY")


def run(options: Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so the service is stopped too
    try:
        _demonstrate(options, Console(highlight=False, markup=False))
    except Refusal as refusal:
        sys.exit(refusal_lines(Refused(refusal.message, refusal.findings)))
    except (OSError, ServiceError) as error:
        sys.exit(f"The demo cannot go on. {error}")
    return 0


def _demonstrate(options: Namespace, console: Console) -> None:
    console.width = min(console.width, 100)
    checkout = _unused_folder(options.folder)
    own_files = read_files(Path.cwd(), CONFIG_PATHS, YAML) if options.live else {}
    config = read_config(own_files)
    notice, settings = _live_model() if options.live else (_SCRIPTED, {})
    console.print(f"The real Drafthand service, with a local stand-in for GitHub. {notice}\n")
    if own_files:
        console.print(f"Using your {', '.join(own_files)}.\n")
    with (
        TemporaryDirectory(prefix="drafthand-") as root,
        Sandbox(Path(root), port=options.port) as sandbox,
    ):
        checkout.mkdir(parents=True, exist_ok=True)  # now, so that a second demo picks another
        sandbox.model.fallback = script.answer
        if options.live:
            sandbox.patience = math.inf  # the service has its own limit on a model call
        with console.status("Starting the service"):
            sandbox.start_service(**settings)
        repo = sandbox.create_repository(plot.REPOSITORY, {**plot.README, **own_files})
        try:
            if options.web:
                _serve(sandbox, repo, Site(repo, config.folder, notice, sandbox.busy), console)
            else:
                _play(repo, config.folder, console)
        finally:
            _copy(repo, checkout)
            console.print(f"The repository is in {checkout}", style="bold", soft_wrap=True)
    if (index := checkout / config.folder / "README.md").exists():
        console.print(f"Read {index}, or run `drafthand check` there.", soft_wrap=True)


def _live_model() -> tuple[str, dict[str, str | None]]:
    """The user's model settings and no others: their App and their database stay out of this."""
    settings = asyncio.run(probe_model())
    names = {"HOME", *(f"DRAFTHAND_{field.upper()}" for field in ModelSettings.model_fields)}
    own = {
        name: value
        for name, value in os.environ.items()
        if name.upper() in names or name.upper().startswith(_PROVIDERS)
    }
    notice = f"The model is {settings.model}, at your expense."
    return notice, {"ANTHROPIC_API_KEY": None, "ANTHROPIC_BASE_URL": None, **own}


def _play(repo: Repository, folder: str, console: Console) -> None:
    transcript = Transcript(repo.record, console)
    with console.status("Drafthand is working"):
        for number, title in enumerate(plot.scenes(repo, folder), start=1):
            transcript.catch_up()
            console.rule(f"{number}. {title}", align="left")
            console.print()
        transcript.catch_up()
    if not any(pull.merged for pull in repo.pull_requests):
        raise Refusal("Nothing was drafted, so the story ends here. The last reply says why.")


def _serve(sandbox: Sandbox, repo: Repository, site: Site, console: Console) -> None:
    sandbox.application.mount("/", site.application)
    plot.begin(repo, wait=False)
    with suppress(KeyboardInterrupt):
        console.print(f"Open {sandbox.url}/ and answer the judge. Ctrl-C stops.", style="bold")
        threading.Event().wait()


def _unused_folder(chosen: str | None) -> Path:
    if chosen is None:
        numbered = (Path("demo", f"understudy-{number}") for number in itertools.count(1))
        return next(folder for folder in numbered if not folder.exists())
    folder = Path(chosen).expanduser()
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise Refusal(f"{folder} is in use, and the demo overwrites nothing. Name a new folder.")
    return folder


def _copy(repo: Repository, folder: Path) -> None:
    """An ordinary checkout with every branch, and no remote, since the sandbox is about to go."""
    git = Git(folder)
    git.run("init", f"--initial-branch={repo.default_branch}")
    git.run("fetch", "--update-head-ok", str(repo.path), "refs/heads/*:refs/heads/*")
    git.run("checkout")
