"""Holds all the sandbox's traffic to GitHub's descriptions: `pytest -p tests.contract.plugin`.

A test fails if it caused traffic that departs from them. A run of the whole suite also fails if
Drafthand never called one of the sandbox's endpoints, since that request would go unchecked.
"""

import json

import pytest
from starlette.responses import JSONResponse

from bot.sandbox.github import gateway
from bot.sandbox.github.routes import ROUTES
from bot.sandbox.github.webhooks import Webhooks
from tests.contract import descriptions, traffic

_faults = []
_endpoints = []  # that Drafthand has called during this test
_covered = set()


def pytest_configure():
    descriptions.load()  # now, so that no request has to wait for it
    answer, notify = gateway.answer, Webhooks.notify

    def checked_answer(handler, incoming, fault):
        response = answer(handler, incoming, fault)
        if incoming.call.path == gateway.GRAPHQL_PATH:
            return _checked_graphql(incoming, response) if _is_ours(incoming) else response
        if incoming.call.kind == "api":
            _check_rest(incoming, response)
        return response

    def checked_notify(webhooks, event, payload):
        _faults.extend(traffic.delivery_faults(event, payload))
        notify(webhooks, event, payload)

    gateway.answer, Webhooks.notify = checked_answer, checked_notify


@pytest.fixture(autouse=True)
def _contract(request):
    yield
    # A test's properties are how a parallel worker tells the main process.
    request.node.user_properties.append(("endpoints", _take(_endpoints)))
    if faults := _take(_faults):
        pytest.fail("\n".join(["Not as GitHub describes it:", *faults]), pytrace=False)


def pytest_runtest_logreport(report):
    _covered.update(dict(report.user_properties).get("endpoints", ()))


def pytest_sessionfinish(session, exitstatus):
    config = session.config
    narrowed = config.option.file_or_dir or config.option.keyword or config.option.markexpr
    if narrowed or exitstatus == pytest.ExitCode.INTERRUPTED or hasattr(config, "workerinput"):
        return
    rest = [route for route in ROUTES if route.path.startswith(gateway.REST_PREFIX)]
    served = {f"{method} {route.path}" for route in rest for method in route.methods - {"HEAD"}}
    for endpoint in sorted(served - _covered):
        print(f"\nNo test has Drafthand call {endpoint}. Write one, or remove the endpoint.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _is_ours(incoming):
    """The sandbox's own tests send bad requests on purpose, under another name."""
    return incoming.http.headers.get("User-Agent") == "drafthand"


def _check_rest(incoming, response):
    call, scope = incoming.call, incoming.http.scope
    path = scope["raw_path"].decode().removeprefix(gateway.REST_PREFIX)
    if _is_ours(incoming):
        _endpoints.append(f"{call.method} {scope['route'].path}")
        _faults.extend(traffic.request_faults(call.method, path, call.query, call.body))
    if response.status_code < 300 and not call.fault:
        _faults.extend(
            traffic.answer_faults(call.method, path, response.status_code, response.body)
        )


def _checked_graphql(incoming, response):
    """Drafthand gets the engine's answer, so it cannot read a field that it did not ask for."""
    call = incoming.call
    given = None if call.fault else json.loads(response.body).get("data")
    data, faults = traffic.run_graphql(call.body["query"], call.body["variables"], given)
    _faults.extend(faults)
    return JSONResponse({"data": data}) if given else response


def _take(found):
    """Empty a list that the sandbox's threads may be adding to."""
    return sorted({found.pop() for _ in range(len(found))})
