"""JSON Schemas as the provider sees them: which it rejects, and what a full answer looks like."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

TOO_COMPLEX = "Schema is too complex for compilation."
MAX_OPTIONAL_PROPERTIES = 24
MAX_UNION_PROPERTIES = 16
KEYWORDS = {
    *("type", "enum", "const", "anyOf", "allOf", "$ref", "$defs", "definitions"),
    *("properties", "required", "additionalProperties", "items", "minItems"),
    *("format", "pattern", "default", "title", "description"),
}
EMPTY: Json = {"string": "", "array": [], "object": {}, "boolean": False, "integer": 0, "number": 0}


def schema_objection(schema: Json) -> str | None:
    """Why the Messages API would answer 400 to this output schema, if it would."""
    optional = unions = 0
    for node, followed in _walk(schema, schema):
        if objection := _objection(node, followed, schema):
            return objection
        for name, field in node.get("properties", {}).items():
            optional += name not in node.get("required", ())
            unions += len(_alternatives(field, schema)) > 1
    if optional > MAX_OPTIONAL_PROPERTIES or unions > MAX_UNION_PROPERTIES:
        return f"{TOO_COMPLEX} It has {optional} optional and {unions} union-typed properties."
    return None


def completed(value: Any, node: Json, root: Json) -> Any:
    """The value with every required field that it leaves out set to empty, at any depth."""
    for shape in _alternatives(node, root):
        if isinstance(value, list) and "items" in shape:
            return [completed(item, shape["items"], root) for item in value]
        if isinstance(value, dict) and (fields := shape.get("properties")):
            blanks = {name: _empty(fields[name], root) for name in shape.get("required", ())}
            return {
                name: completed(given, fields.get(name, {}), root)
                for name, given in (blanks | value).items()
            }
    return value


def _empty(node: Json, root: Json) -> Any:
    shapes = _alternatives(node, root)
    if any(shape.get("type") == "null" for shape in shapes):
        return None
    shape = shapes[0]
    if choices := shape.get("enum"):
        return "" if "" in choices else choices[0]
    return shape["const"] if "const" in shape else EMPTY[shape["type"]]


def _alternatives(node: Json, root: Json) -> list[Json]:
    """Each shape that a node allows, however the union is spelt."""
    if "$ref" in node:
        node = _target(node["$ref"], root)
    if "anyOf" in node:
        return [shape for option in node["anyOf"] for shape in _alternatives(option, root)]
    if isinstance(node.get("type"), list):
        return [node | {"type": name} for name in node["type"]]
    return [node]


def _target(reference: str, root: Json) -> Json:
    node = root
    for step in reference.split("/")[1:]:
        node = node.get(step, {})
    return node


def _walk(
    node: Json, root: Json, followed: tuple[str, ...] = ()
) -> Iterator[tuple[Json, tuple[str, ...]]]:
    """Every node, with the references followed to reach it. Endless if the schema recurses."""
    yield node, followed
    if "$ref" in node:
        yield from _walk(_target(node["$ref"], root), root, (*followed, node["$ref"]))
    children = [*node.get("properties", {}).values(), *node.get("anyOf", ())]
    children += [*node.get("allOf", ()), *([node["items"]] if "items" in node else ())]
    for child in children:
        yield from _walk(child, root, followed)


def _objection(node: Json, followed: tuple[str, ...], root: Json) -> str | None:
    if unsupported := node.keys() - KEYWORDS:
        return f"Unsupported schema keywords: {', '.join(sorted(unsupported))}."
    if not node.keys() & {"type", "enum", "const", "anyOf", "allOf", "$ref"}:
        return "Every schema needs a type."
    if "anyOf" in node and "type" in node:
        return "anyOf cannot stand beside type."
    if (reference := node.get("$ref")) and reference in followed:
        return f"Recursive schemas are not supported: {reference}."
    if reference and not (reference.startswith("#") and _target(reference, root)):
        return f"No local definition for {reference}."
    is_object = node.get("type") == "object" or "properties" in node
    if is_object and node.get("additionalProperties") is not False:
        return "additionalProperties must be false on every object."
    if node.get("minItems", 0) > 1:
        return "minItems must be 0 or 1."
    if node.get("enum") == [] or any(isinstance(v, dict | list) for v in node.get("enum", ())):
        return "enum must list at least one value, and only primitive ones."
    return None
