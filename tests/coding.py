"""A small repository to implement in, and the scripted agent's handle."""

import json
import sys
from pathlib import Path

from tests.samples import TOOLSHED

COMPLAINT = "src/locker.txt:1: {expected} `opens` <here> & it's not there"
GOOD = ["write", "src/locker.txt", "opens\n"]
BAD = ["write", "src/locker.txt", "jams\n"]


class Agent:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def project(self, **coding):
        """Its build passes once the locker opens."""
        program = [sys.executable, "-IS", str(Path(__file__).with_name("scripted_agent.py"))]
        usual = {
            "agent": [*program, str(self.folder)],
            "build": ["sh", "build.sh"],
            "paths": ["src/**", "tests"],
        }
        return {
            **TOOLSHED,
            ".github/drafthand.yml": json.dumps({"coding": usual | coding}),
            ".gitignore": ".env\n",
            "build.sh": f"grep -q opens src/locker.txt || ! cat <<'.'\n{COMPLAINT}\n.\n",
            "src/locker.txt": "shut\n",
        }

    def will(self, *turns):
        (self.folder / "script.json").write_text(json.dumps(turns))

    @property
    def heard(self):
        log = self.folder / "heard.jsonl"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    @property
    def prompts(self):
        asked = [each for each in self.heard if each.get("method") == "session/prompt"]
        return [each["params"]["prompt"][0]["text"] for each in asked]

    @property
    def answers(self):
        """To its own requests. An error is None."""
        return [each.get("result") for each in self.heard if each.get("id") == "call"]
