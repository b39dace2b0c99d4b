"""The rule reference, written from the rules themselves. Run this module to print it."""

from inspect import getdoc
from textwrap import dedent

from families.rules.book import CHAPTERS
from families.rules.rule import Rule

_OPENING = """\
# Rules

<!-- Generated: python -m families.rules.reference > docs/rules.md -->

`drafthand check` runs every rule below. A contradiction is `invalid`, a link to something that
another family lacks is `dangling`, and incompleteness or doubt is a `gap`. In the examples, each
top-level key stands for that family's file. Files that cannot be read at all are covered in
[The specification](specification.md#when-a-file-cannot-be-read).
"""


def explanation(rule: Rule) -> tuple[str, str]:
    """A rule's reason, and its failing example as YAML."""
    reason, example = (getdoc(rule.find) or "").split("\n\nFails:\n")
    return reason, dedent(example)


def reference() -> str:
    parts = [_OPENING]
    for chapter, rules in CHAPTERS.items():
        parts.append(f"## {chapter.capitalize()}\n")
        parts += map(_section, rules)
    return "\n".join(parts)


def _section(rule: Rule) -> str:
    reason, example = explanation(rule)
    facts = [f"Kind: `{rule.kind}`."]
    if rule.needs:
        facts.append(f"Needs the {' and the '.join(family.family for family in rule.needs)}.")
    if rule.counts:
        facts.append(f'Counted as "{rule.tally(7, 9)}".')
    return f"### {rule.name}\n\n{reason}\n\n{' '.join(facts)}\n\n```yaml\n{example}\n```\n"


if __name__ == "__main__":
    print(reference(), end="")
