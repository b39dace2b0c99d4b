"""Where a request, an answer or a delivery departs from GitHub's descriptions."""

import json
from contextlib import suppress
from urllib.parse import unquote

import graphql

from tests.contract import descriptions
from tests.contract.schemas import Part, mismatches


def request_faults(method, path, query, body):
    """`path` is as it was sent, with its escapes."""
    operation, in_path = descriptions.operation(method, path)
    if operation is None:
        return [f"{method} {path}: GitHub has no such endpoint"]
    given = {("path", name): unquote(text) for name, text in in_path.items()}
    given |= {("query", name): text for name, text in query.items()}
    faults = [*_parameter_faults(operation, given), *_body_faults(operation, body)]
    return [f"{operation.name}: {fault}" for fault in faults]


def answer_faults(method, path, status, content):
    """The sandbox may leave fields out. What it does send is all that Drafthand can rely on."""
    operation, _ = descriptions.operation(method, path)
    if operation is None:
        return [f"{method} {path}: the sandbox serves an endpoint that GitHub lacks"]
    if status not in operation.answers:
        return [f"{operation.name}: GitHub never answers {status}"]
    faults = (
        mismatches(json.loads(content), operation.answers[status] or False, Part) if content else []
    )
    return [f"the answer to {operation.name}: {fault}" for fault in faults]


def delivery_faults(event, payload):
    schema = descriptions.webhook(event, payload["action"])
    faults = mismatches(payload, schema, Part) if schema else ["GitHub has no such event"]
    return [f"{event}.{payload['action']}: {fault}" for fault in faults]


def document_faults(query):
    rules = [*graphql.specified_rules, graphql.NoDeprecatedCustomRule]
    errors = graphql.validate(descriptions.graphql_schema(), graphql.parse(query), rules)
    return [f"GraphQL: {error.message}" for error in errors]


def run_graphql(query, variables, data):
    """What a real engine answers from the sandbox's `data`, and any faults."""
    if faults := document_faults(query):
        return data, faults
    schema, document = descriptions.graphql_schema(), graphql.parse(query)
    declared = graphql.get_operation_ast(document).variable_definitions or ()
    values = graphql.get_variable_values(schema, declared, variables)
    errors = values if isinstance(values, list) else []
    if data and not errors:
        data, errors = graphql.execute_sync(schema, document, data, variable_values=variables)
    spare = variables.keys() - {each.variable.name.value for each in declared}
    faults = [error.message for error in errors or ()] + [f"${n} is not declared" for n in spare]
    return data, [f"GraphQL: {fault}" for fault in faults]


def _parameter_faults(operation, given):
    for (place, name), parameter in operation.parameters.items():
        if parameter.get("required") and (place, name) not in given:
            yield f"the {place} lacks {name}"
    for (place, name), text in given.items():
        if parameter := operation.parameters.get((place, name)):
            value = text
            if parameter["schema"].get("type") in ("integer", "boolean"):
                with suppress(ValueError):
                    value = json.loads(text)
            yield from (f"{name} {each}" for each in mismatches(value, parameter["schema"]))
        else:
            yield f"GitHub has no {place} parameter {name}"


def _body_faults(operation, body):
    if body is None:
        return ["it needs a body"] * operation.needs_body
    return mismatches(body, operation.body) if operation.body else ["it takes no body"]
