"""Cycles are found whatever the shape or length of the graph."""

import graphlib

from hypothesis import given, settings
from hypothesis import strategies as st

from families.graphs import cycle_text, cycles

NODES = st.sampled_from("abcdef")


def is_acyclic(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError:
        return False
    return True


@settings(derandomize=True, deadline=None, database=None)
@given(st.dictionaries(NODES, st.lists(NODES, max_size=3)))
def test_the_cycles_are_real_and_none_is_left_without_them(graph):
    found = list(cycles(graph))
    for cycle in found:
        assert all(node in graph[cycle[index - 1]] for index, node in enumerate(cycle))
    taken = {node for cycle in found for node in cycle}
    assert is_acyclic({node: links for node, links in graph.items() if node not in taken})


def test_a_very_long_cycle_is_found_and_told_briefly():
    [cycle] = cycles({str(n): [str((n + 1) % 20_000)] for n in range(20_000)})
    assert cycle_text(cycle) == "0 -> 1 -> 2 -> 3 -> 4 -> 5 -> (19,993 more) -> 19999 -> 0"
