"""A small specification, and a model that answers from a list."""

import json
from dataclasses import dataclass, field, replace
from datetime import date

from bot.engine.config import read_config
from bot.engine.context import Assignment
from bot.engine.drafting import draft
from bot.engine.model import Answer
from families.specification import Specification

TODAY = date(2027, 3, 1)

BRIEF = """\
product: Toolshed
personas:
  - id: persona-member
    name: Member
goals:
  - id: goal-borrow
    statement: A member borrows a tool without phoning.
    personas: [persona-member]
  - id: goal-return
    statement: Nine tools in ten come back on time.
"""
REQUIREMENTS = """\
requirements:
  # Agreed with the committee.
  - id: req-remind
    statement: Toolshed reminds a member the day before a tool is due.
    goals: [goal-return]
  - id: req-reserve
    statement: A member reserves a free tool.
    goals: [goal-borrow]
"""
ROADMAP = """\
releases:
  - id: release-pilot
    name: Pilot
    requirements: [req-reserve]
"""
UNREADABLE = "# A bracket is never closed.\nitems: [\n"


def path(family):
    return "specifications/intent.md" if family == "intent" else f"specifications/{family}.yaml"


def specification(**texts):
    return Specification({path(family): text.encode() for family, text in texts.items()})


def configured(settings="", **playbooks):
    files = {f".github/drafthand/{name}.yml": text.encode() for name, text in playbooks.items()}
    return read_config({".github/drafthand.yml": settings.encode(), **files})


def requirement(id="req-search", **fields):
    return {"id": id, "statement": "A member finds a tool by name.", **fields}


def requirements(id="req-search", **fields):
    return {"requirements": [requirement(id, **fields)]}


def question(id, **fields):
    return {"id": id, "question": f"What about {id}?", "default": "Leave it out.", **fields}


@dataclass
class Outside:
    comments: str = ""
    files: dict = field(default_factory=dict)
    asked: list = field(default_factory=list)

    async def discussion(self):
        self.asked.append("discussion")
        return self.comments

    async def documents(self):
        self.asked.append("documents")
        return self.files


def assignment(**changes):
    return replace(Assignment("", TODAY, False, configured(), Outside()), **changes)


class Script:
    """Gives each answer in turn. A dict is sent as JSON, and an exception is raised."""

    def __init__(self, *answers):
        self.answers = list(answers)
        self.requests = []

    async def ask(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0)
        if isinstance(answer, Exception):
            raise answer
        return answer if isinstance(answer, Answer) else Answer(json.dumps(answer))

    def said(self, index):
        """The last thing that the model was told in one request."""
        return self.requests[index].turns[-1].text


async def run(name, spec, model, **changes):
    given = assignment(**changes)
    return await draft(given.config.playbooks[name], spec, given, model)


def result(drafted):
    assert drafted.failure is None, drafted.trace.attempts
    return drafted.base.changed(drafted.changes)
