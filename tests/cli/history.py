"""A checkout with a history of runs, and commands run on it without starting a new Python."""

import asyncio
from datetime import date

from bot.adapters.git.checkout import Checkout
from bot.commands.arguments import Arguments
from bot.commands.catalogue import COMMANDS
from bot.commands.host import Host
from bot.engine.config import Config

BRIEF, GOALS = "specifications/brief.yaml", "product: Toolshed\nproblem: Tools sit idle.\ngoals:\n"
REQUIREMENTS = "specifications/requirements.yaml"


def brief(*ids):
    return {BRIEF: GOALS + _items(ids)}


def requirements(*ids):
    return {REQUIREMENTS: "requirements:\n" + _items(ids)}


def commit_run(terminal, id, contents, command=None):
    trailers = f"Drafthand-Run: {id}\nDrafthand-Playbook: scope\nDrafthand-Command: {command or id}"
    terminal.commit(contents, f"Draft\n\n{trailers}")


def perform(terminal, name, *words):
    checkout = Checkout(terminal.path, "specifications", "99", commits=True)
    host = Host("99", date(2027, 1, 1), Config(), checkout, model=None, progress=print)
    return asyncio.run(COMMANDS[name].run(host, Arguments.from_shell(words)))


def holds(terminal, contents):
    return all(terminal.read(path) == text for path, text in contents.items())


def _items(ids):
    return "".join(f"  - id: {id}\n    statement: It works.\n" for id in ids)
