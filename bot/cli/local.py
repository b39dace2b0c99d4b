"""The terminal as a command's host."""

import asyncio
import secrets
import signal
from argparse import Namespace
from datetime import date
from pathlib import Path

from bot.adapters.git.checkout import Checkout
from bot.adapters.git.repository import GitError
from bot.adapters.model.connect import connect
from bot.adapters.model.settings import ModelSettings
from bot.cli.console import progress
from bot.cli.environment import from_environment
from bot.commands.arguments import Arguments
from bot.commands.catalogue import COMMANDS
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.budget import Budget
from bot.engine.config import Config
from bot.engine.refusal import Refusal


def run_locally(options: Namespace, root: Path, config: Config) -> Outcome:
    # As on Ctrl-C, the command then ends whatever programs it has started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return asyncio.run(_run(options, root, config))


async def _run(options: Namespace, root: Path, config: Config) -> Outcome:
    command = COMMANDS[options.command]
    command_id = str(secrets.randbelow(9 * 10**7) + 10**7)
    settings = (
        from_environment(ModelSettings) if command.asks_model else ModelSettings.model_construct()
    )
    model = connect(settings)
    checkout = Checkout(root, config.folder, command_id, commits=options.commit)
    budget = Budget(model, settings.max_cost)
    try:
        with progress() as show_step:
            host = Host(command_id, date.today(), config, checkout, budget, show_step)
            return await command.run(host, Arguments.from_shell([*options.flags, *options.words]))
    except GitError as error:
        raise Refusal(f"Git said: {error}") from error
    finally:
        await model.close()
