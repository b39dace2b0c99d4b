"""The shared commands in a terminal: find the checkout, run one, print its outcome."""

import gc
import sys
from argparse import Namespace
from datetime import date
from pathlib import Path

from bot.adapters.disk import YAML, read_files
from bot.commands.check import Checked, check
from bot.commands.outcome import Outcome, Refused
from bot.engine.config import CONFIG_PATHS, read_config
from bot.engine.refusal import Refusal
from bot.views.data import as_json, check_lines, refusal_lines
from families.specification import Specification


def run(options: Namespace) -> int:
    gc.disable()  # little becomes garbage in so short a life, and looking for it is slow
    try:
        outcome = _outcome(options)
    except Refusal as refusal:
        outcome = Refused(refusal.message, refusal.findings)
    except OSError as error:
        outcome = Refused(f"{error.filename or 'A file'} could not be used: {error.strerror}.")
    if options.format == "json":
        print(as_json(outcome))
    elif isinstance(outcome, Checked):
        print(check_lines(outcome))
    elif isinstance(outcome, Refused):
        print(refusal_lines(outcome), file=sys.stderr)
    else:
        from bot.cli.console import show

        show(outcome)
    gc.freeze()  # or Python looks once more as it exits
    return 0 if outcome.ok else 1


def _outcome(options: Namespace) -> Outcome:
    root = _root(Path.cwd())
    config = read_config(read_files(root, CONFIG_PATHS, YAML))
    if options.command == "check":  # editors and hooks call it often, so it loads nothing else
        return check(
            Specification(read_files(root, [config.folder], YAML), config.folder), date.today()
        )
    from bot.cli.local import run_locally

    return run_locally(options, root, config)


def _root(here: Path) -> Path:
    """Settings win over a folder called specifications, since they may name it or another."""
    nearest = None
    for folder in (here, *here.parents):
        if any((folder / path).exists() for path in CONFIG_PATHS):
            return folder
        if nearest is None and (folder / "specifications").exists():
            nearest = folder
        if (folder / ".git").exists():
            return nearest or folder
    return nearest or here
