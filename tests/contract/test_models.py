"""Whatever GitHub may send, by its own descriptions, every model that reads it must accept."""

import importlib
import pkgutil

import pytest
import yaml

import bot
from bot.adapters.github import deliveries, issues, registration
from bot.adapters.github.models import Comment, Payload, PullRequest
from bot.conversation.events import Event
from tests.contract import descriptions
from tests.contract.schemas import fields_sent, misreadings
from tests.contract.traffic import document_faults

pytestmark = pytest.mark.tier2

REPO = "/repos/{owner}/{repo}"
ISSUE = f"{REPO}/issues/{{issue_number}}"
PULL = f"{REPO}/pulls/{{pull_number}}"
ANSWERS = {
    PullRequest: [f"GET {PULL}", f"GET {REPO}/pulls", f"POST {REPO}/pulls"],
    Comment: [
        f"GET {ISSUE}/comments",
        f"POST {ISSUE}/comments",
        f"GET {PULL}/comments",
        f"POST {PULL}/comments/{{comment_id}}/replies",
        f"GET {PULL}/reviews",
        f"POST {PULL}/reviews",
    ],
    deliveries.Delivery: ["GET /app/hook/deliveries"],
    issues.Milestone: [f"GET {REPO}/milestones", f"POST {REPO}/milestones"],
    issues.Ticket: [f"GET {REPO}/issues", f"POST {REPO}/issues", f"GET {ISSUE}"],
    registration.Hook: ["GET /app/hook/config"],
    registration.Installation: ["GET /app/installations"],
    registration.NewRegistration: ["POST /app-manifests/{code}/conversions"],
    registration.Registration: ["GET /app"],
}


@pytest.fixture(scope="module")
def readings(request):
    """Each model, with the name and schema of everything that it is read from."""
    manifest = yaml.safe_load((request.config.rootpath / "app.yml").read_bytes())
    events = [
        (Event, f"{event}.{action}", descriptions.webhook(event, action))
        for event in manifest["default_events"]
        for action in descriptions.webhook_actions(event)
    ]
    return events + [
        (model, address, descriptions.answer(address))
        for model, addresses in ANSWERS.items()
        for address in addresses
    ]


@pytest.fixture(scope="module")
def modules():
    names = (module.name for module in pkgutil.walk_packages(bot.__path__, "bot."))
    return [importlib.import_module(name) for name in names if not name.endswith("__main__")]


def subclasses(model):
    return [each for child in model.__subclasses__() for each in (child, *subclasses(child))]


def test_no_model_needs_what_github_may_omit_or_refuses_what_it_may_send(readings):
    faults = [
        f"{source}: {fault}"
        for model, source, schema in readings
        for fault in misreadings(model, schema)
    ]

    assert faults == []


def test_every_field_of_every_model_is_one_that_github_sends(readings, modules):
    """If this names a whole new model, add it to ANSWERS."""
    models = [m for m in subclasses(Payload) if m.__module__ != "bot.conversation.jobs"]
    declared = {(model, name) for model in models for name in model.model_fields}

    sent = set().union(*(fields_sent(model, schema) for model, _, schema in readings))

    assert sorted(f"{model.__name__}.{name}" for model, name in declared - sent) == []


def test_every_graphql_document_is_valid_and_uses_nothing_deprecated(modules):
    texts = (each for module in modules for each in vars(module).values() if isinstance(each, str))
    documents = [text for text in texts if text.lstrip().startswith(("query ", "mutation "))]

    assert documents
    assert [fault for document in documents for fault in document_faults(document)] == []
