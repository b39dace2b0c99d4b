"""A GitHub Actions runner, as far as the Action can tell."""

import json
from argparse import Namespace

from bot.cli import action
from tests.cli.variables import only


class Workflow:
    """Runs the Action on the latest event."""

    def __init__(self, sandbox, repo, folder):
        self.sandbox, self.repo = sandbox, repo
        self.event, self.summary = folder / "event.json", folder / "summary.md"

    def environment(self, read_only=False, attempt=1, delivery=None, **changes):
        delivery = delivery or self.sandbox.deliveries[-1]
        payload = {key: value for key, value in delivery.payload.items() if key != "installation"}
        self.event.write_text(json.dumps(payload))
        return {
            "GITHUB_EVENT_NAME": delivery.event,
            "GITHUB_EVENT_PATH": str(self.event),
            "GITHUB_API_URL": self.sandbox.github.api_url,
            "GITHUB_TOKEN": self.repo.actions_token(read_only=read_only),
            "GITHUB_RUN_ATTEMPT": str(attempt),
            "GITHUB_STEP_SUMMARY": str(self.summary),
            "ANTHROPIC_API_KEY": "" if read_only else self.sandbox.model.api_key,
            "ANTHROPIC_BASE_URL": self.sandbox.url,
            **changes,
        }

    def run(self, **options):
        with only(self.environment(**options)):
            assert action.run(Namespace(job="respond")) == 0
