"""No file gives a traceback, and every finding points at a line that exists."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from families.coherence import check
from families.specification import Specification
from tests.samples import TOOLSHED

PATHS = st.sampled_from(sorted(TOOLSHED))
PIECES = st.sampled_from(
    [
        *(b"&a ", b"*a", b"<<: ", b"[", b"]", b"{", b"}", b": ", b"- ", b"? ", b"'", b'"', b"|"),
        *(b"\n", b"\r", b"\t", b"  ", b"#", b"---\n", b"!!int ", b"!%ff ", b"%YAML 9.9\n", b"~"),
        *(b"\xff\xfe", b"\x00", b"\xc2\x85", b'"\\ud800"', b"x-a: ", b"id: ", b"goals: ", b"a"),
    ]
)
NOISE = st.lists(PIECES, max_size=8).map(b"".join) | st.binary(max_size=12)
WORDS = sorted({word.strip(b"[],") for text in TOOLSHED.values() for word in text.split()})
VALUES = st.sampled_from([word for word in WORDS if b"-" in word] + [b"", b"' '", b"9999-12-31"])
QUICK = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def assert_reports_on(path, content):
    spec = Specification(TOOLSHED).changed({path: content})
    for finding in check(spec, today=date(2030, 1, 1), known_addresses=set()).findings:
        assert finding.message.encode()
        assert 1 <= finding.line <= len(spec.files[finding.file]) + 1
        spec.entry_at(finding.file, finding.line)


@QUICK
@given(PATHS, NOISE)
def test_any_bytes_give_a_report(path, content):
    assert_reports_on(path, content)


@QUICK
@given(PATHS, st.integers(0, 2000), st.integers(0, 20), NOISE)
def test_a_damaged_file_gives_a_report(path, start, length, noise):
    content = TOOLSHED[path]
    start %= len(content)
    assert_reports_on(path, content[:start] + noise + content[start + length :])


@QUICK
@given(PATHS, st.lists(st.tuples(st.integers(0, 100), VALUES), max_size=4))
def test_values_in_the_wrong_places_give_a_report(path, swaps):
    lines = TOOLSHED[path].splitlines()
    for number, value in swaps:
        key, colon, _ = lines[number % len(lines)].partition(b": ")
        lines[number % len(lines)] = key + colon + (value if colon else b"")
    assert_reports_on(path, b"\n".join(lines))
