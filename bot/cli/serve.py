"""`drafthand serve`: run the App."""

import logging
import sys
from argparse import Namespace

import uvicorn

from bot.adapters.model.settings import ModelSettings
from bot.cli.environment import from_environment
from bot.engine.refusal import Refusal
from bot.service.app import create_app
from bot.service.settings import ServiceSettings


def run(options: Namespace) -> int:
    try:
        app = create_app(from_environment(ServiceSettings), from_environment(ModelSettings))
    except Refusal as refusal:
        sys.exit(f"Drafthand cannot start. {refusal}")
    logging.basicConfig(level=logging.WARNING)
    uvicorn.run(app, host=options.host, port=options.port, access_log=False, ws="none")
    return 0
