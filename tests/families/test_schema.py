"""What the rest of the program takes for granted about the models, and what editors are told."""

import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from families.editor import editor_schema
from families.registry import FAMILIES, item_class
from families.schema import Item, slots
from tests.samples import TOOLSHED

MANUAL = Path(__file__).parents[2] / "docs/specification.md"


def records_in(record):
    yield record
    for slot in slots(record).values():
        if slot.record:
            yield from records_in(slot.record)


RECORDS = [record for family in FAMILIES.values() for record in records_in(family)]


def test_a_record_class_is_used_in_one_place():
    assert len(RECORDS) == len(set(RECORDS))


def test_every_field_is_described_and_every_link_names_a_section():
    for record in RECORDS:
        assert record.__doc__
        if issubclass(record, Item):
            assert record.noun
            assert record.named_by in slots(record)
        for slot in slots(record).values():
            assert slot.description, (record, slot.name)
            assert all(map(item_class, slot.ref.sections if slot.ref else ()))


def test_top_level_names_can_share_one_answer():
    names = [name for family in FAMILIES.values() for name in slots(family)] + ["remove"]
    assert len(names) == len(set(names))


def test_the_manual_names_every_field():
    manual = MANUAL.read_text(encoding="utf-8")
    for name, family in FAMILIES.items():
        section = manual.partition(f"\n### {name}\n")[2].partition("\n#")[0]
        fields = {field for record in records_in(family) for field in slots(record)}
        assert fields - {"id", "aliases"} <= set(re.findall(r"`(\w+)`", section)), name


@pytest.mark.parametrize("family", FAMILIES)
def test_the_editor_schema_accepts_the_sample(family):
    schema = json.loads(json.dumps(editor_schema(family)))
    Draft7Validator.check_schema(schema)
    sample = yaml.load(TOOLSHED[f"specifications/{family}.yaml"], yaml.CBaseLoader)
    assert list(Draft7Validator(schema).iter_errors(sample)) == []


@pytest.mark.parametrize(
    ("fields", "accepted"),
    [
        ({"id": 1.1, "priority": "Must", "goals": "g", "kind": None, "x-team": [1]}, True),
        ({"priority": "high"}, False),
        ({"priorty": "must"}, False),
        ({"criteria": [{"id": "c"}]}, False),
    ],
)
def test_the_editor_schema_is_as_strict_as_the_reader(fields, accepted):
    data = {"requirements": [{"id": "a", "statement": "s", **fields}]}
    assert Draft7Validator(editor_schema("requirements")).is_valid(data) == accepted
