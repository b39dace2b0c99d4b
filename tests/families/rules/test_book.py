"""Every rule fails its own example, and the reference says what the rules say."""

from datetime import date
from pathlib import Path

import pytest
import yaml

from families.coherence import check
from families.rules.book import RULES
from families.rules.reference import explanation, reference
from families.specification import Specification
from tests.samples import files

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_rule_fails_its_example_and_nothing_else_is_wrong_there(rule):
    families = yaml.load(explanation(rule)[1], yaml.CBaseLoader)
    spec = Specification(files(**{name: yaml.dump(data) for name, data in families.items()}))
    known = set() if rule.name == "unknown-address" else None
    findings = check(spec, today=date(2026, 6, 1), known_addresses=known).findings
    assert (rule.name, rule.kind) in {(finding.rule, finding.kind) for finding in findings}
    assert {finding.rule for finding in findings if finding.kind != "gap"} <= {rule.name}


def test_every_rule_is_in_the_book_under_a_name_of_its_own():
    sources = [path.read_text() for path in (ROOT / "families/rules").glob("*.py")]
    declared = sum(source.count("\n@rule(") for source in sources)
    assert len({rule.name for rule in RULES}) == declared


def test_the_reference_is_current():
    """To update it: python -m families.rules.reference > docs/rules.md"""
    assert (ROOT / "docs/rules.md").read_text(encoding="utf-8") == reference()
