"""The intent grows by one section an issue, and such additions always merge."""

import pytest

from families.prose import add_section, merge_prose

FIRST, SECOND = (b"# %b\n\n### Problem\n\nAbout %b.\n" % (name, name) for name in (b"A", b"B"))


@pytest.mark.parametrize("base", [b"", b"Lend tools.", b"# Toolshed\r\n\r\nLend tools.\r\n\r\n"])
def test_two_issues_merge_either_way_round_and_either_can_be_taken_back(base):
    first, second = add_section(base, FIRST), add_section(base, SECOND)
    both = add_section(first, SECOND)

    assert merge_prose(base, first, second) == merge_prose(base, second, first) == both
    assert merge_prose(first, both, base) == second
    assert merge_prose(second, both, base) == first


def test_one_section_written_in_two_ways_conflicts():
    assert merge_prose(b"", FIRST, FIRST.replace(b"About", b"Against")) is None


def test_an_issue_that_is_saved_again_adds_only_what_is_new():
    saved = add_section(FIRST, SECOND)

    assert add_section(saved, FIRST) == saved
    assert add_section(saved, FIRST + b"\nMore.") == saved + b"\n# A, continued\n\nMore.\n"
