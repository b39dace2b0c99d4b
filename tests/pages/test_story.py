"""The demo's scripted answers add up to a whole specification, with pages for all of it."""

from datetime import date
from importlib.resources import files

import jsonschema
import yaml

from bot.sandbox.model_schemas import completed
from families.coherence import check, faults
from families.edits import apply_edits, edits_schema
from families.registry import FAMILIES
from families.specification import Specification
from tests.pages.samples import pages

STORY = files("bot.sandbox") / "story"
TODAY = date(2027, 1, 4)


def told():
    spec = Specification({"specifications/intent.md": (STORY / "intent.md").read_bytes()})
    for playbook in ["brief", "market", "requirements", "journeys", "domain", "roadmap"]:
        families = [playbook, "decisions", "questions"]
        schema = edits_schema(families, spec)
        scripted = yaml.safe_load((STORY / f"{playbook}.yaml").read_bytes())
        answer = completed(scripted, schema, schema)
        jsonschema.validate(answer, schema)
        spec = spec.changed(apply_edits(spec, families, answer, TODAY))
        assert faults(spec) == []
    return spec


def test_the_story_fills_every_family_and_leaves_one_real_gap():
    spec = told()
    assert {f"pages/{family}.md" for family in FAMILIES} <= pages(spec).keys()
    assert [gap.item for gap in check(spec, today=TODAY).gaps if not gap.deferred] == [
        "question-quiet-hours"
    ]
    assert spec.entries["source-survey"].item.address in spec.intent
