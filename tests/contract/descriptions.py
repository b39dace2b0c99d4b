"""GitHub's own descriptions of its REST API, webhooks and GraphQL, as published on npm."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import graphql

OCTOKIT = Path(__file__).parents[2] / "node_modules" / "@octokit"


@dataclass(frozen=True)
class Operation:
    """One method of one REST address. Its schemas hold no references."""

    name: str
    parameters: dict
    body: dict | None
    needs_body: bool
    answers: dict
    """For each status, the schema of its JSON, if it has any."""


def load():
    _rest(), _webhooks(), graphql_schema()


def operation(method, path):
    """What GitHub would take this request for, with the values in its path."""
    for pattern, template in _addresses():
        if (match := pattern.fullmatch(path)) and method.lower() in _rest()["paths"][template]:
            names = re.findall(r"{(.+?)}", template)
            return _operation(method, template), dict(zip(names, match.groups(), strict=True))
    return None, {}


def answer(address):
    """The schema of what an address such as `GET /app` gives or, if that is a list, of an entry."""
    answers = _operation(*address.split()).answers
    schema = answers[min(answers)]
    return schema.get("items", schema)


@cache
def webhook(event, action):
    description = _webhooks()
    hook = description["webhooks"].get(f"{event}-{action}".replace("_", "-"))
    return hook and _json_schema(_resolved(hook["post"]["requestBody"], description))


def webhook_actions(event):
    hooks = _webhooks()["webhooks"].values()
    names = (hook["post"]["operationId"].replace("-", "_").partition("/") for hook in hooks)
    return [action for name, _, action in names if name == event]


def examples():
    """Deliveries that GitHub once sent, each with the name of its event."""
    events = _read("webhooks-examples/api.github.com/index.json")
    return [(event["name"], example) for event in events for example in event["examples"]]


@cache
def graphql_schema():
    text = (OCTOKIT / "graphql-schema/schema.graphql").read_text(encoding="utf-8")
    return graphql.build_schema(text, assume_valid=True, no_location=True)


@cache
def _read(file):
    return json.loads((OCTOKIT / file).read_bytes())


def _rest():
    return _read("openapi/generated/api.github.com.json")


def _webhooks():
    return _read("openapi-webhooks/generated/api.github.com.json")


@cache
def _addresses():
    """The most literal first, so that `/issues/comments` is not taken for `/issues/{number}`."""
    templates = sorted(_rest()["paths"], key=lambda template: (template.count("{"), -len(template)))
    patterns = (re.sub(r"{.+?}", "([^/]+)", each.replace("{branch}", "(.+)")) for each in templates)
    return list(zip(map(re.compile, patterns), templates, strict=True))


@cache
def _operation(method, template):
    described = _resolved(_rest()["paths"][template][method.lower()], _rest())
    body = described.get("requestBody", {})
    return Operation(
        name=f"{method} {template}",
        parameters={(each["in"], each["name"]): each for each in described.get("parameters", [])},
        body=_json_schema(body),
        needs_body=body.get("required", False),
        answers={int(code): _json_schema(each) for code, each in described["responses"].items()},
    )


def _json_schema(message):
    return message.get("content", {}).get("application/json", {}).get("schema")


def _resolved(node, description):
    """As plain JSON Schema: references are followed, and OpenAPI's `nullable` is spelt out."""
    if isinstance(node, list):
        return [_resolved(each, description) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        *_, kind, name = node["$ref"].split("/")
        return _resolved(description["components"][kind][name], description)
    plain = {key: _resolved(each, description) for key, each in node.items()}
    return {"anyOf": [plain, {"type": "null"}]} if plain.get("nullable") is True else plain
