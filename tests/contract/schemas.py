"""Two comparisons with one of GitHub's schemas: of a value, and of a model that reads values."""

from itertools import product
from typing import Annotated, get_args

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match
from pydantic import BaseModel, TypeAdapter, ValidationError

SAMPLES = {"string": "1", "integer": 1, "number": 1, "boolean": True, "null": None}

# GitHub's alternatives overlap, so `oneOf` can only mean `anyOf`.
Whole = validators.extend(Draft202012Validator, {"oneOf": Draft202012Validator.VALIDATORS["anyOf"]})
Part = validators.extend(Whole, {"required": lambda *_: ()})


def mismatches(value, schema, validator=Whole):
    """Stricter than JSON Schema: GitHub ignores a field that it does not know, and we must not."""
    for error in validator(schema).iter_errors(value):
        cause = best_match([error])
        yield f"{cause.json_path}: {cause.message[-200:]}"
    yield from _unknown_fields(value, shapes(schema), "$")


def misreadings(model, schema):
    """The ways in which something that the schema allows would break the model."""
    return sorted(set(_misread_fields(model, shapes(schema), model.__name__)))


def fields_sent(model, schema):
    """Each model and field name, at any depth, that the schema has a field for."""

    def visit(model, alternatives):
        for name, field in model.model_fields.items():
            if sent := _field(alternatives, name):
                yield model, name
                for inner in _models_in(field.annotation):
                    yield from visit(inner, sent + _items(sent))

    return set(visit(model, shapes(schema)))


def _models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for argument in get_args(annotation) for model in _models_in(argument)]


def shapes(*schemas):
    """Every alternative that the schemas allow, each with one type and no combinators."""
    found = []
    for schema in schemas:
        own = {key: each for key, each in schema.items() if key not in ("allOf", "anyOf", "oneOf")}
        types = own.get("type")
        layers = [
            [own | {"type": each} for each in types] if isinstance(types, list) else [own],
            *map(shapes, schema.get("allOf", [])),
            *(shapes(*schema[key]) for key in ("anyOf", "oneOf") if key in schema),
        ]
        found += map(_merged, filter(_agree, product(*layers)))
    return found


def _agree(layers):
    return len({layer["type"] for layer in layers if "type" in layer}) <= 1


def _merged(layers):
    merged = {key: each for layer in reversed(layers) for key, each in layer.items()}
    properties = {}
    for name, each in (entry for layer in layers for entry in layer.get("properties", {}).items()):
        properties[name] = {"allOf": [properties[name], each]} if name in properties else each
    required = [name for layer in layers for name in layer.get("required", [])]
    return merged | {"properties": properties, "required": required}


def _field(alternatives, name):
    known = (each["properties"] for each in alternatives)
    return shapes(*(properties[name] for properties in known if name in properties))


def _items(alternatives):
    return shapes(*(each["items"] for each in alternatives if "items" in each))


def _unknown_fields(value, alternatives, path):
    if isinstance(value, list):
        items = _items(alternatives)
        for each in value:
            yield from _unknown_fields(each, items, f"{path}[]")
    elif isinstance(value, dict) and any(each["properties"] for each in alternatives):
        for name, each in value.items():
            if field := _field(alternatives, name):
                yield from _unknown_fields(each, field, f"{path}.{name}")
            elif not any(shape.get("additionalProperties") for shape in alternatives):
                yield f"{path}.{name}: GitHub has no such field"


def _misread_fields(model, alternatives, path):
    objects = [each for each in alternatives if each["properties"]]
    for name, field in model.model_fields.items():
        here, sent = f"{path}.{name}", _field(objects, name)
        if field.is_required() and any(name not in each["required"] for each in objects):
            yield f"{here} may be missing"
        reader = TypeAdapter(Annotated[field.annotation, *field.metadata, None])
        for sample in (sample for shape in sent for sample in _samples(shape)):
            if not _accepts(reader, sample):
                yield f"{here} may be {sample!r}"
        for inner in _models_in(field.annotation):
            yield from _misread_fields(inner, sent + _items(sent), here)


def _samples(shape):
    """Values of the shape, objects aside. A list may hold null if its items may be null."""
    if "enum" in shape:
        return shape["enum"]
    if shape.get("type") == "array":
        return [[None for item in _items([shape]) if item.get("type") == "null"]]
    if (shape.get("type"), shape.get("format")) == ("string", "date-time"):
        return ["2027-01-01T00:00:00Z"]
    return [SAMPLES[shape["type"]]] if shape.get("type") in SAMPLES else []


def _accepts(reader, value):
    try:
        reader.validate_python(value)
    except ValidationError:
        return False
    return True
