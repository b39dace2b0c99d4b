"""Files that people stored with an earlier release still open, and mean what they did.

Never edit a folder under `stored/`. When a release changes a format, add one beside it.
"""

from pathlib import Path

import pytest
import yaml

from bot.engine.config import read_config
from families.coherence import faults
from families.specification import Specification

STORED = Path(__file__).parent / "stored"


@pytest.fixture(params=sorted(STORED.glob("[0-9]*")), ids=lambda release: release.name)
def files(request):
    paths = request.param.rglob("*.y*ml")
    return {path.relative_to(request.param).as_posix(): path.read_bytes() for path in paths}


def assert_holds(value, typed):
    """Everything that was typed is in the value. A later release may add fields with defaults."""
    if isinstance(typed, dict):
        for name, each in typed.items():
            assert_holds(dict(value)[name], each)
    elif isinstance(typed, list):
        for part, each in zip(value, typed, strict=True):
            assert_holds(part, each)
    else:
        assert value == typed


def test_every_family_reads_as_it_was_typed_and_is_valid(files):
    spec = Specification(files)

    assert faults(spec) == []
    assert all(spec.is_source(path) for path in files if not path.startswith(".github/"))
    for document in spec.documents.values():
        assert_holds(document.value, yaml.safe_load(document.content))


def test_the_configuration_reads_as_it_was_typed(files):
    config = read_config(files)

    assert_holds(config, yaml.safe_load(files[".github/drafthand.yml"]))
    assert_holds(
        config.playbooks["privacy"], yaml.safe_load(files[".github/drafthand/privacy.yml"])
    )
    changed = config.playbooks["requirements"]
    assert changed.instructions.endswith("with a keyboard.")
    assert "within-scope" not in [criterion.id for criterion in changed.criteria]
