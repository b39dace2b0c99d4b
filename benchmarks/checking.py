"""`check` against StrictDoc, on the same graph of items and links."""

import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

from benchmarks import peers
from benchmarks.rig import DRAFTHAND, Row, clean_environment, run_process, scratch
from bot.adapters.disk import write_files
from families.specification import Specification
from tests.samples import generated

GOALS = {200: 1.2, 2_000: 4, 20_000: 12}


def measure(seed: int) -> Iterator[Row]:
    strictdoc = [peers.strictdoc(), "export", "peer", "--formats=json", "--no-parallelization"]
    for items, goal in GOALS.items():
        with scratch() as folder:
            # Without its releases, every item has a title, a sentence and one or two links.
            files = generated(items + items // 200, seed, criteria=False)
            del files["specifications/roadmap.yaml"]
            write_files(folder, {**files, "peer/all.sdoc": _as_sdoc(Specification(files))})
            environment = clean_environment(folder)
            ours, theirs = [], []
            for _ in range(4 if items > 2_000 else 10):  # in turns, so that noise hits both
                ours.append(run_process([DRAFTHAND, "check"], folder, environment))
                shutil.rmtree(folder / "out", ignore_errors=True)
                theirs.append(run_process([*strictdoc, "--output-dir=out"], folder, environment))
            _require_every_item(folder / "out", items)
        (seconds, memory), (peer_seconds, peer_memory) = _medians(ours), _medians(theirs)
        ratio = peer_seconds / seconds
        yield Row(
            f"`check`, whole process, {items:,} items",
            f"{seconds:.2f} s, {memory:.0f} MB: {ratio:.1f}× as fast",
            f"StrictDoc cold: {peer_seconds:.2f} s, {peer_memory:.0f} MB",
            f"{goal}×, in less memory",
            ratio >= goal and memory < peer_memory,
        )


def _medians(runs: list[tuple[float, float]]) -> list[float]:
    """The first run only warms the disk's cache."""
    return [statistics.median(column) for column in zip(*runs[1:], strict=True)]


def _as_sdoc(spec: Specification) -> bytes:
    blocks = ["[DOCUMENT]\nTITLE: Toolshed\n"]
    for entry in spec.entries.values():
        statement = getattr(entry.item, "statement", entry.label)
        parents = "".join(f"- TYPE: Parent\n  VALUE: {link}\n" for link in entry.links)
        fields = f"UID: {entry.id}\nTITLE: {entry.label}\nSTATEMENT: {statement}\n"
        blocks.append(f"[REQUIREMENT]\n{fields}" + (f"RELATIONS:\n{parents}" if parents else ""))
    return "\n".join(blocks).encode()


def _require_every_item(output: Path, items: int) -> None:
    exported = sum(file.read_text().count('"UID": "') for file in output.rglob("*.json"))
    if exported != items:
        raise RuntimeError(f"StrictDoc read {exported} of {items} items")
