"""Walks over links, in linear time and without recursion, so that long chains are safe."""

from collections.abc import Iterable, Iterator, Mapping

Graph = Mapping[str, Iterable[str]]


def cycles(graph: Graph) -> Iterator[list[str]]:
    """Cycles that share no node, each starting from its least."""
    done: set[str] = set()
    for start in sorted(graph):
        if start in done:
            continue
        trail = {start: iter(graph[start])}
        while trail:
            node = next(reversed(trail))
            following = next(trail[node], None)
            if following is None:
                done.add(trail.popitem()[0])
            elif following in trail:
                cycle = [trail.popitem()[0]]
                while cycle[-1] != following:
                    cycle.append(trail.popitem()[0])
                done.update(cycle)
                cycle.reverse()
                least = cycle.index(min(cycle))
                yield cycle[least:] + cycle[:least]
            elif following in graph and following not in done:
                trail[following] = iter(graph[following])


def cycle_text(cycle: list[str]) -> str:
    """`a -> b -> a`, with the middle of a long cycle left out."""
    shown = cycle if len(cycle) <= 8 else [*cycle[:6], f"({len(cycle) - 7:,} more)", cycle[-1]]
    return " -> ".join([*shown, cycle[0]])


def reachable(graph: Graph, start: str) -> set[str]:
    reached, waiting = {start}, [start]
    while waiting:
        found = set(graph.get(waiting.pop(), ())) - reached
        reached |= found
        waiting += found
    return reached
