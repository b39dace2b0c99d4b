"""What the pages call each field and link. One not listed here goes by its own name."""

from bot.pages.text import heading_for

# (the citing item's noun, its field): (as read on that item, as read on the item it cites)
_LINKS = {
    ("goal", "personas"): ("For", "Goals"),
    ("metric", "goals"): ("Measures", "Measured by"),
    ("segment", "personas"): ("Includes", "Segments"),
    ("need", "segments"): ("Felt by", "Needs"),
    ("capability", "needs"): ("Meets", "Capabilities"),
    ("competitor", "segments"): ("Used by", "Alternatives"),
    ("competitor", "capability"): ("Capability", "Rated for"),
    ("claim", "sources"): ("Sources", "Cited by"),
    ("opportunity", "needs"): ("Needs", "Opportunities"),
    ("requirement", "goals"): ("Serves", "Served by"),
    ("requirement", "needs"): ("Meets", "Met by"),
    ("requirement", "depends_on"): ("Depends on", "Needed by"),
    ("requirement", "origin"): ("Imported from", ""),
    ("segment", "size_low"): ("Customers, at least", ""),
    ("segment", "size_high"): ("Customers, at most", ""),
    ("resource", "source"): ("From", ""),
    ("resource", "target"): ("To", ""),
    ("journey", "step"): ("At step", ""),
    ("actor", "personas"): ("Played by", "Acts as"),
    ("resource", "actor"): ("Owner", "Owns"),
    ("resource", "requirements"): ("Used by", "Works on"),
    ("relationship", "source"): ("From", "Relationships"),
    ("relationship", "target"): ("To", "Relationships"),
    ("release", "requirements"): ("Delivers", "Ships in"),
    ("release", "goals"): ("Advances", "Advanced by"),
    ("release", "metrics"): ("Judged by", "Judges"),
    ("deferral", "items"): ("Defers", "Deferred"),
    ("question", "blocks"): ("Would change", "Questions"),
    ("question", "default"): ("Assumed for now", ""),
    ("decision", "affects"): ("Shapes", "Shaped by"),
    ("decision", "supersedes"): ("Supersedes", "Superseded by"),
}
_FIELDS = {"claims": ("Evidence", "Evidence for")}


def link_words(noun: str, field: str) -> tuple[str, str]:
    """The words at each end of a link. An empty one means that it is not shown there."""
    return (
        _LINKS.get((noun, field)) or _FIELDS.get(field) or (heading_for(field), f"{noun.title()}s")
    )
