"""The terminal as a command's host."""

import asyncio
import secrets
import signal
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from datetime import date
from pathlib import Path

from bot.adapters.git.checkout import Checkout
from bot.adapters.git.repository import GitError
from bot.cli.console import progress
from bot.commands.arguments import Arguments
from bot.commands.catalogue import COMMANDS
from bot.commands.host import Host
from bot.commands.outcome import Outcome
from bot.engine.budget import Budget
from bot.engine.config import Config
from bot.engine.model import Answer, Model, ModelError, Request
from bot.engine.refusal import Refusal


def run_locally(options: Namespace, root: Path, config: Config) -> Outcome:
    # As on Ctrl-C, the command then ends whatever programs it has started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return asyncio.run(_run(options, root, config))


async def _run(options: Namespace, root: Path, config: Config) -> Outcome:
    command = COMMANDS[options.command]
    command_id = str(secrets.randbelow(9 * 10**7) + 10**7)
    async with _model() if command.asks_model else nullcontext(_NoModel()) as model:
        checkout = Checkout(root, config.folder, command_id, commits=options.commit)
        arguments = Arguments.from_shell([*options.flags, *options.words])
        try:
            with progress() as show_step:
                host = Host(command_id, date.today(), config, checkout, model, show_step)
                return await command.run(host, arguments)
        except GitError as error:
            raise Refusal(f"Git said: {error}") from error


@asynccontextmanager
async def _model() -> AsyncIterator[Model]:
    # These are slow to load, and most commands do not need them.
    from bot.adapters.model.connect import connect
    from bot.adapters.model.settings import ModelSettings
    from bot.cli.environment import from_environment

    settings = from_environment(ModelSettings)
    model = connect(settings)
    try:
        yield Budget(model, settings.max_cost)
    finally:
        await model.close()


class _NoModel:
    async def ask(self, request: Request) -> Answer:
        raise ModelError("This command is not marked `asks_model` in the catalogue.")
