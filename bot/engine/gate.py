"""The gate that every change passes on its way to a commit. It trusts nothing before it."""

from collections.abc import Iterable, Sequence

from bot.engine.refusal import Refusal
from bot.pages.derived import derive, is_derived
from families.coherence import faults
from families.findings import Finding
from families.specification import Changes, Specification


def gate(current: Specification, changes: Changes) -> Changes:
    """The changes to sources, with the derived files recomputed. No changed file may be invalid."""
    require_inside(current, changes)
    sources = {
        path: content
        for path, content in changes.items()
        if current.is_source(path) and content != current.files.get(path)
    }
    after = current.changed(sources)
    refuse([f for f in faults(after) if f.kind == "invalid" and f.file in sources])
    derived = derive(after)
    require_inside(current, derived)
    return {**sources, **derived}


def require_inside(spec: Specification, paths: Iterable[str]) -> None:
    for path in paths:
        plain = "\\" not in path and {"", ".", ".."}.isdisjoint(path.split("/"))
        if not (plain and (spec.is_source(path) or is_derived(path, spec.folder, None))):
            raise Refusal(
                f"Nothing landed: {path} is not a file of the specification in {spec.folder}/, "
                "and Drafthand writes nowhere else."
            )


def refuse(findings: Sequence[Finding]) -> None:
    if findings:
        files = " and ".join(dict.fromkeys(finding.file for finding in findings))
        raise Refusal(
            f"Nothing landed, because {files} would not be valid. "
            "Correct what is listed, then try again.",
            findings,
        )
