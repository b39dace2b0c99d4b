"""The schema of a model's answer, held to what the provider accepts."""

from random import Random

import pytest
from jsonschema import Draft202012Validator

from families.edits import edits_schema
from families.registry import FAMILIES
from families.writing import rewrite
from tests.families.typist import invent, specification

FULL = specification(
    **{name: rewrite(None, invent(family, Random(1))) for name, family in FAMILIES.items()}
)
SIDE_OUTPUTS = ["decisions", "questions"]
OUTPUTS = [
    *([name] for name in FAMILIES),
    *([name, *SIDE_OUTPUTS] for name in FAMILIES if name not in SIDE_OUTPUTS),
]
# No bounds, lengths, oneOf, not or references (so no recursion), and nothing nonstandard.
KEYWORDS = {
    "title",
    "description",
    "type",
    "properties",
    "required",
    "additionalProperties",
    "items",
    "enum",
    "anyOf",
}
MOST_UNIONS = 16


def nodes(schema):
    yield schema
    children = [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]
    for child in [*children, schema["items"]] if "items" in schema else children:
        yield from nodes(child)


def item_fields(schema, section):
    return schema["properties"][section]["items"]["properties"]


def with_goals(count):
    goals = "".join(f"- {{id: g{number}, statement: S}}\n" for number in range(count))
    return specification(brief=f"product: P\ngoals:\n{goals}")


@pytest.mark.parametrize("enums", [True, False])
@pytest.mark.parametrize("families", OUTPUTS, ids="+".join)
def test_every_schema_is_within_the_providers_limits(families, enums):
    schema = edits_schema(families, FULL, enums=enums, quotes=True)

    Draft202012Validator.check_schema(schema)
    assert schema["title"] == families[0]
    assert sum("anyOf" in node for node in nodes(schema)) <= MOST_UNIONS
    for node in nodes(schema):
        assert set(node) <= KEYWORDS
        assert ("anyOf" in node) != isinstance(node.get("type"), str)
        if "enum" in node:
            assert 0 < len(node["enum"]) == len(set(node["enum"]))
            assert all(isinstance(value, str) for value in node["enum"])
        if node.get("type") == "object":
            assert node["additionalProperties"] is False
            assert node["required"] == list(node["properties"]) != []


def test_links_to_another_family_list_its_ids_and_may_be_empty():
    fields = item_fields(edits_schema(["requirements"], with_goals(200)), "requirements")

    assert len(fields["goals"]["items"]["enum"]) == 200
    assert Draft202012Validator(fields["goals"]).is_valid([])


def test_an_optional_single_link_or_choice_may_be_empty():
    spec = specification(brief="product: P\npersonas: [{id: p, name: N}]")

    assert item_fields(edits_schema(["journeys"], spec), "journeys")["persona"]["enum"] == ["p", ""]
    assert "" in item_fields(edits_schema(["requirements"], spec), "requirements")["kind"]["enum"]


@pytest.mark.parametrize(("count", "enums"), [(0, True), (201, True), (3, False)])
def test_links_are_free_strings_with_no_ids_too_many_or_enums_turned_off(count, enums):
    schema = edits_schema(["requirements"], with_goals(count), enums=enums)

    assert item_fields(schema, "requirements")["goals"]["items"] == {"type": "string"}


def test_links_to_what_the_same_answer_may_create_are_free_strings():
    schema = edits_schema(["brief", "decisions"], with_goals(3))

    assert item_fields(schema, "metrics")["goals"]["items"] == {"type": "string"}
    assert item_fields(schema, "decisions")["affects"]["items"] == {"type": "string"}


def test_the_model_is_not_asked_for_what_the_host_sets():
    schema = edits_schema(["market", "requirements", "decisions"], FULL)
    names = {name for node in nodes(schema) for name in node.get("properties", ())}

    assert not names & {"aliases", "origin", "quote", "recorded", "accessed", "decided"}
    assert "quote" in item_fields(edits_schema(["requirements"], FULL, quotes=True), "requirements")


def test_only_items_of_an_ordered_section_say_what_they_follow():
    schema = edits_schema(["roadmap"], FULL)

    assert "after" in item_fields(schema, "releases")
    assert "after" not in item_fields(schema, "deferrals")
