"""What the model must write and read. Sizes are of the JSON, in bytes."""

import json
import re
from collections.abc import Iterator

from benchmarks.rig import GENERATE, REQUIREMENTS, Row, stage
from bot.sandbox.model_schemas import completed
from families.requirements import Requirements
from families.specification import Specification
from tests.samples import generated


def measure(seed: int) -> Iterator[Row]:
    # Every other family is there to be left out.
    files = generated(422, seed)
    files |= {f"specifications/{name}.yaml": b"{}\n" for name in ("journeys", "domain")}
    every = Specification(files).get(Requirements).requirements
    whole = [item.model_dump(mode="json", exclude_defaults=True) for item in every]
    three = [item | {"title": "Reworded"} for item in whole[50:53]]
    draft = {"requirements": [three[0] | {"goals": ["goal-nope"]}, *three[1:]]}
    repair = {"requirements": three[:1]}
    with stage() as sandbox:
        sandbox.start_service()
        pr = sandbox.create_repository("acme/toolshed", files).open_pull_request({"notes.txt": ""})
        sandbox.model.answers(draft, repair)
        pr.comment(GENERATE)
        if pr.read(REQUIREMENTS).count("Reworded") != 3:
            raise RuntimeError("the revision did not land")
        first, second, _ = sandbox.model.requests

    def size(answer: dict[str, object]) -> int:
        return len(json.dumps(completed(answer, first.schema, first.schema)))

    rewrite = size({"requirements": whole})
    for work, answer in ((f"revise 3 of {len(every)} requirements", draft), ("repair one", repair)):
        share = size(answer) / rewrite
        rewriting = f"rewriting the file: {rewrite:,} bytes"
        ours = f"{size(answer):,} bytes: {share:.1%}"
        yield Row(f"Model output to {work}", ours, rewriting, "5%", share <= 0.05)
    sent = re.findall(r'<material name="(\w+)">', first.text)
    same = (
        second.blocks[: len(first.blocks) - 1] == first.blocks[:-1]
        and first.schema == second.schema
    )
    cached = sum(len(block["text"]) for block in first.blocks[:-1]) / len(second.text)
    yield Row(
        "Model input for `requirements`, with five families present",
        f"sends {' and '.join(sent)}; {cached:.0%} of a repair's text is the cached prefix",
        goal="nothing unneeded; prefix reused",
        met=sent == ["brief", "requirements"] and same and "cache_control" in first.blocks[-2],
    )
