"""Files as people type them give the clean file's value, or a message that names the cause."""

from datetime import date

import pytest

from families import parsing
from families.coherence import check
from families.market import Market
from families.reading import read_record
from families.requirements import Requirements
from families.specification import Specification
from tests.samples import TOOLSHED, generated

CLEAN = """\
requirements:
  - id: a
    statement: 予約する
    priority: must
    goals:
      - g
  - id: b
    statement: Return it.
    priority: must
    goals:
      - g
"""
ITEM = "requirements:\n  - id: a\n    statement: s\n"


def read(text, record=Requirements):
    return read_record(record, "file.yaml", text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        f"---\n{CLEAN}---\n",
        CLEAN.replace("must", "Must"),
        CLEAN.replace("\n      - g", " [g]"),
        CLEAN.replace("\n      - g", " g"),
        CLEAN.replace("- g", "- g\n      -"),
        CLEAN + "    title:\n    kind: ~\n    criteria: null\n    needs: ''\n",
        "requirements:\n- {id: a, statement: 予約する, priority: &p must, goals: &g [g]}\n"
        "- {id: b, statement: 'Return it.', priority: *p, goals: *g}",
        "requirements:\n- &a {id: a, statement: 予約する, priority: must, goals: [g]}\n"
        "- {id: b, <<: *a, statement: Return it.}",
    ],
)
def test_a_file_reads_the_same_however_it_is_typed(typed):
    value, findings, _ = read(typed)
    assert findings == ()
    assert value == read(CLEAN)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("header", ["|", "|-", "|+", ">"])
def test_a_block_of_text_at_the_very_end_needs_no_last_line_end(header, encoding):
    text = f"{ITEM}    title: {header}\n      Words"
    assert read(text.encode(encoding))[0] == read(f"{text}\n")[0] is not None


def test_an_empty_value_clears_what_a_merge_key_brings():
    value, _, _ = read("requirements:\n- &a {id: a, statement: s, title: T}\n- {<<: *a, title: }")
    assert [requirement.title for requirement in value.requirements] == ["T", ""]


@pytest.mark.parametrize("text", ["1.10", "No", "12:30", "010", "2026-01-01", "1e3", "0x1F"])
def test_scalars_are_read_as_typed(text):
    value, _, _ = read(f"requirements:\n  - id: {text}\n    statement: {text}")
    assert (value.requirements[0].id, value.requirements[0].statement) == (text, text)


def test_a_quoted_null_is_text():
    assert read(ITEM + "    title: 'null'")[0].requirements[0].title == "null"


def test_keys_of_the_team_are_kept():
    value, _, _ = read("x-owner: ops\n" + ITEM + "    x-jira: {key: [A-1]}")
    assert value.model_extra == {"x-owner": "ops"}
    assert value.requirements[0].model_extra == {"x-jira": {"key": ["A-1"]}}


def test_dates_and_numbers_take_their_unambiguous_spellings():
    value, _, _ = read("recorded: 2026/3/2\nsegments:\n- id: s\n  size_low: 12,000", Market)
    assert (value.recorded, value.segments[0].size_low) == (date(2026, 3, 2), 12000)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("recorded: 01/02/2026", "year first"),
        ("recorded: 2026-02-30", "day"),
        ("segments: [{id: s, size_low: 1.000}]", "whole number"),
    ],
)
def test_ambiguous_dates_and_numbers_are_not_guessed(text, advice):
    value, [finding], _ = read(text, Market)
    assert value is None
    assert advice in finding.message


@pytest.mark.parametrize(
    ("text", "rule", "line", "words"),
    [
        (ITEM + "    statement: t", "duplicate-key", 4, "already set on line 3"),
        (ITEM + "    title:\n    title: t", "duplicate-key", 5, "already set on line 4"),
        (ITEM + "    priorty: must", "unknown-field", 4, 'did you mean "priority"?'),
        (ITEM + "    Title: T", "unknown-field", 4, 'did you mean "title"?'),
        (ITEM + "    jira: A-1", "unknown-field", 4, 'with "x-"'),
        (ITEM + "    criteria: [{id: c, statement: s, alias: x}]", "unknown-field", 4, "aliases"),
        (ITEM + "  - id: b", "missing-field", 4, '"statement" is required'),
        (ITEM + "    priority: high", "wrong-value", 4, "'must', 'should' or 'could'"),
        (ITEM + "    title: [draft]", "wrong-value", 4, "put quotes"),
        (ITEM + "    criteria:\n      - It works.", "wrong-value", 5, "id, aliases, statement"),
        (ITEM + "    criteria: none", "wrong-value", 4, "expected a list"),
        ("- id: a", "wrong-value", 1, "there are requirements"),
        (ITEM + "    title: Note: this", "unreadable-yaml", 4, "put quotes"),
        (ITEM + "    title: *bold*", "unreadable-yaml", 4, "put quotes"),
        (ITEM + "    title: *nothing", "unreadable-yaml", 4, "no anchor &nothing"),
        (ITEM + "    title: !urgent thing", "unreadable-yaml", 4, "as a tag"),
        (ITEM + '    title: "open\n\n    kind: quality\n', "unreadable-yaml", 4, "quoted"),
        (ITEM + "  - {id: b, statement: 予約, then pay}", "unreadable-yaml", 4, 'cuts "then pay"'),
        (ITEM + "\ttitle: T", "unreadable-yaml", 4, "tab"),
        (ITEM + "    title:\xa0T\n", "unreadable-yaml", 4, "no-break space"),
        (f"```yaml\n{ITEM}```", "unreadable-yaml", 1, "Markdown fence"),
        (ITEM + "<<<<<<< HEAD\n=======\n>>>>>>> b\n", "unreadable-yaml", 4, "merge conflict"),
        (ITEM + "---\n" + ITEM, "unreadable-yaml", 5, "second YAML document"),
        (ITEM + "    <<: text", "unreadable-yaml", 4, "must name a mapping"),
        ("a: &a [*a]", "unreadable-yaml", 1, "no anchor &a"),
        ((ITEM + "    title: Café x").encode("latin-1"), "unreadable-yaml", 4, "UTF-8"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(text, rule, line, words):
    value, [finding], _ = read(text)
    assert value is None
    assert (finding.rule, finding.kind, finding.line) == (rule, "invalid", line)
    assert words in finding.message


def test_every_fault_of_shape_is_listed_with_its_item_and_path():
    _, findings, _ = read(ITEM + "    goal: g\n  - id: b\n    statement: s\n    kind: other")
    assert [(f.item, f.path) for f in findings] == [
        ("a", "requirements[0].goal"),
        ("b", "requirements[1].kind"),
    ]


def nested_aliases(levels, width):
    rows = [f"x-{n}: &n{n} [{', '.join([f'*n{n - 1}'] * width)}]" for n in range(1, levels)]
    return "\n".join([f"x-0: &n0 {'x' * 1000}", *rows])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"#" * (parsing.MAX_BYTES + 1), "32 MB"),
        (lambda: "x-a: [" + "a," * (parsing.MAX_SEPARATORS + 1) + "]", "lines and commas"),
        (lambda: "requirements: [" + "{}," * 26_000 + "]", "do not fit"),
        (lambda: "x-a: " + "[" * 33 + "]" * 33, "32 deep"),
        (lambda: "x-a: " + "[" * 100_000, "32 deep"),
        (lambda: nested_aliases(levels=40, width=1), "32 deep"),
        (lambda: nested_aliases(levels=12, width=9), "8 MB"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, words):
    _, [finding], _ = read(make())
    assert finding.rule == "too-large"
    assert words in finding.message


def test_the_size_limit_is_well_above_twenty_thousand_items():
    assert 10 * sum(map(len, generated(2000).values())) < parsing.MAX_BYTES / 5


def test_windows_line_endings_leave_the_report_and_its_lines_alone():
    files = {**TOOLSHED, "specifications/brief.yaml": b"product: Toolshed\n"}
    saved = {path: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") for path, text in files.items()}
    assert check(Specification(files)).dangling
    assert check(Specification(saved)) == check(Specification(files))
