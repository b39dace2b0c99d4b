"""A draft, put on the files as they are now and passed through the gate."""

from dataclasses import dataclass

from bot.engine.drafting import Draft
from bot.engine.gate import gate, refuse, require_inside
from bot.engine.validation import run_faults
from families.merge import Conflict, merge
from families.specification import Changes, Specification


@dataclass(frozen=True)
class Landing:
    changes: Changes  # with the derived files; empty if nothing changed
    conflicts: tuple[Conflict, ...]  # where the value already on the branch stayed
    before: Specification
    after: Specification


def land(draft: Draft, current: Specification) -> Landing:
    """Put a draft on the files as they are now, which may have moved on since it began."""
    require_inside(current, draft.changes)
    drafted = draft.base.changed(draft.changes)
    refuse(run_faults(draft.base, drafted))
    merged = merge(draft.base, current, drafted)
    changes = gate(current, merged.changes) if merged.changes else {}
    after = current.changed(changes)
    # A link that someone broke meanwhile is only reported, but a clash of ids may not land.
    refuse([finding for finding in run_faults(current, after) if finding.kind != "dangling"])
    return Landing(changes, merged.conflicts, current, after)
