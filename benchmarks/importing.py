"""`import` of 2,000 requirements in each known form, into an empty specification."""

import random
import subprocess
from collections.abc import Iterator

from benchmarks.rig import (
    DRAFTHAND,
    REQUIREMENTS,
    Row,
    clean_environment,
    median_of,
    run_process,
    scratch,
)
from bot.adapters.disk import write_files

FILES, EACH, GOAL_SECONDS = 20, 100, 2
WORDS = ["tool", "loan", "locker", "borrower", "reminder", "deposit", "receipt", "repair"]

# By name: where the files go, how one starts, and one requirement.
FORMS = {
    "spec-kit": (
        "specs/{}/spec.md",
        "# Feature Specification: Records\n\n## Requirements\n\n### Functional Requirements\n\n",
        "- **FR-{n:03}**: Toolshed MUST keep each {words}.\n",
    ),
    "OpenSpec": (
        "specs/{}/spec.md",
        "# Records\n\n## Requirements\n\n",
        "### Requirement: Record {n}\nToolshed SHALL keep each {words}.\n\n"
        "#### Scenario: Kept\n- **WHEN** it is saved\n- **THEN** it is listed\n\n",
    ),
    "Kiro": (
        "specs/{}/requirements.md",
        "# Requirements Document\n\n## Requirements\n\n",
        "### Requirement {n}\n\n**User Story:** As a lender, I want each {words} kept.\n\n"
        "#### Acceptance Criteria\n\n1. WHEN it is saved THEN Toolshed SHALL list it\n"
        "2. WHEN it is changed THEN Toolshed SHALL say so\n"
        "3. IF it is lost THEN Toolshed SHALL restore it\n\n",
    ),
}


def measure(seed: int) -> Iterator[Row]:
    rng = random.Random(seed)
    seconds = {
        name: median_of(3, lambda form=form: _import(rng, *form)) for name, form in FORMS.items()
    }
    yield Row(
        f"`import` of {FILES * EACH:,} requirements, whole process",
        "; ".join(f"{name} {each:.2f} s" for name, each in seconds.items()),
        goal=f"{GOAL_SECONDS} s",
        met=max(seconds.values()) < GOAL_SECONDS,
    )


def _import(rng: random.Random, path: str, head: str, item: str) -> float:
    def document() -> bytes:
        items = (item.format(n=n + 1, words=" ".join(rng.sample(WORDS, 5))) for n in range(EACH))
        return (head + "".join(items)).encode()

    with scratch() as folder:
        environment = clean_environment(folder)
        write_files(folder, {path.format(f"feature-{n}"): document() for n in range(FILES)})
        subprocess.run(["git", "init", "-q"], cwd=folder, env=environment, check=True)
        seconds, _ = run_process([DRAFTHAND, "import", "specs"], folder, environment)
        imported = (folder / REQUIREMENTS).read_text().count("\n  - id: ")
        if imported != FILES * EACH:
            raise RuntimeError(f"{imported} requirements were imported")
    return seconds
