"""An environment that holds only what a test gives it, for commands run in this process."""

import os
from unittest.mock import patch

NO_APP = dict.fromkeys(["DRAFTHAND_APP_ID", "DRAFTHAND_PRIVATE_KEY", "DRAFTHAND_WEBHOOK_SECRET"])


def only(variables):
    """A variable of None is left unset."""
    wanted = {"PATH": os.environ["PATH"], **variables}
    given = {name: str(value) for name, value in wanted.items() if value is not None}
    return patch.dict(os.environ, given, clear=True)
