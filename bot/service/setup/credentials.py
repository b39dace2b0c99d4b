"""Keeping a new App's credentials in the data folder, where the settings find them."""

import json
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

from bot.adapters.github.registration import NewRegistration
from bot.engine.refusal import Refusal
from bot.service.settings import SiteSettings


def require_writable(data_dir: Path) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=data_dir).close()
    except OSError as error:
        raise Refusal(
            f"{data_dir} cannot be written to: {error.strerror}. "
            "Set DRAFTHAND_DATA_DIR to a folder that this user owns."
        ) from None


def store(app: NewRegistration, settings: SiteSettings) -> None:
    credentials = {
        "app_id": str(app.id),
        "private_key": app.pem.get_secret_value(),
        "github_api_url": settings.github_api_url,
    }
    if app.webhook_secret:  # without one, start-up asks for it by name
        credentials["webhook_secret"] = app.webhook_secret.get_secret_value()
    # A temporary file is its owner's alone from the start, and is never seen half written.
    with NamedTemporaryFile("w", dir=settings.data_dir, delete=False) as file:
        json.dump(credentials, file, indent=2)
    Path(file.name).replace(settings.credentials_file)
    # The data folder is in the working directory by default, and that may be a checkout.
    with (settings.data_dir / ".gitignore").open("a") as ignored:
        ignored.write(f"\n{settings.credentials_file.name}\n")
