"""The demo's model. It keeps no state, so people may type commands in any order."""

import json
import re
import zlib
from importlib.resources import files

import yaml

from bot.sandbox.model_schemas import Json
from bot.sandbox.model_script import HttpError, ModelRequest

STORY = files("bot.sandbox") / "story"
QUIET_HOURS = "question-quiet-hours"
QUIET_HOURS_ANSWER = "No. Nothing is sent between 21:00 and 07:00."
SCRIPTED = "The demo's model is scripted"
GO_LIVE = "Start the demo with --live for a real model."


def answer(request: ModelRequest) -> Json | HttpError:
    if request.title == "verdicts":
        return _verdicts(request)
    if "remove" not in (request.schema or {}).get("properties", ()):
        return HttpError(400, f"{SCRIPTED}, and has no answer to this. {GO_LIVE}")
    first_draft = f"Write the first `{request.title}`" in request.text
    if first_draft and (STORY / f"{request.title}.yaml").is_file():
        return _first_draft(request)
    return _revision(request)


def _first_draft(request: ModelRequest) -> Json:
    draft, slip = _read(str(request.title)), _read("revisions")["slip"]
    if request.title != "requirements":
        return draft
    if len(request.body["messages"]) > 1:
        return {"requirements": [item for item in draft["requirements"] if item["id"] in slip]}
    return draft | {"requirements": [r | slip.get(r["id"], {}) for r in draft["requirements"]]}


def _revision(request: ModelRequest) -> Json:
    """The story's two fixes, any question's answer, and a note of everything else."""
    items = {item["id"]: item for item in map(json.loads, _find(r'^\{"id":.*', request))}
    guidance = " ".join(_find(r"^<request>\n((?s:.*?))\n</request>$", request))
    revisions, questions = _read("revisions"), []
    changes: Json = {}
    for id in _find(r'^<material name="thread \d+">\nAbout (\S+) in ', request):
        if "question" in (item := items.get(id, {})):
            questions.append(item | {"answer": guidance or item.get("default", "")})
        if id == QUIET_HOURS and guidance == QUIET_HOURS_ANSWER:
            changes |= revisions["quiet_hours"]
        if id in _read("verdicts")["concern"]["items"]:
            changes |= revisions["concern"]
    edits = {"questions": questions if questions or changes else [_note(guidance)]}
    if request.title == "requirements":
        edits["requirements"] = [items[id] | new for id, new in changes.items() if id in items]
    return edits


def _note(guidance: str) -> Json:
    """A real, small change, so that there is a commit to read and to undo."""
    asked = f"“{guidance}”" if guidance else "this request"
    return {
        "id": f"question-scripted-{zlib.crc32(guidance.encode()):08x}",
        "question": f"{SCRIPTED}, so it has only noted {asked}. What should change?",
        "default": f"Nothing. {GO_LIVE}",
    }


def _verdicts(request: ModelRequest) -> Json:
    assert request.schema
    opinion = request.schema["properties"]["verdicts"]["items"]["properties"]
    return {"verdicts": [_verdict(name, request) for name in opinion["criterion"]["enum"]]}


def _verdict(criterion: str, request: ModelRequest) -> Json:
    script = _read("verdicts")
    concern = script["concern"]
    judged = _find(r"^Judge the (.+) by these criteria\.$", request)[-1]
    grade, rationale, items = "pass", script["passes"].get(judged, {}).get(criterion), []
    if criterion == concern["criterion"] and concern["words"] in request.text:
        grade, rationale, items = "concern", concern["rationale"], concern["items"]
    if rationale is None:
        grade, rationale = "indeterminate", f"{SCRIPTED}, and cannot judge this. {GO_LIVE}"
    if '<material name="objection">' in request.last_message:
        rationale = f"{SCRIPTED}, and cannot weigh an objection. {GO_LIVE}"
    return {"criterion": criterion, "rationale": rationale, "verdict": grade, "items": items}


def _find(pattern: str, request: ModelRequest) -> list[str]:
    return re.findall(pattern, request.text, re.MULTILINE)


def _read(name: str) -> Json:
    data: Json = yaml.safe_load((STORY / f"{name}.yaml").read_bytes())
    return data
