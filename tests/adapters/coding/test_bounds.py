import pytest

from bot.adapters.coding.bounds import Bounds


@pytest.mark.parametrize(
    ("glob", "inside", "outside"),
    [
        ("src/**", "src/a/b.py", "src2/a.py"),
        ("./src/", "src/a/b.py", "lib/src/a.py"),
        ("*.py", "a.py", "src/a.py"),
        ("**/*.py", "a.py", "a.pyc"),
        ("src/**/v?.py", "src/a/b/v1.py", "src/v10.py"),
        ("app/[id]", "app/[id]/page.tsx", "app/i/page.tsx"),
        ("**", "specs-old/a", "specs/brief.yaml"),
        (".", ".gitignore", ".GitHub/workflows/ci.yml"),
        ("**", "a\nb", "vendor/.GIT/config"),
    ],
)
def test_a_glob_covers_what_it_matches_but_never_the_reserved_folders(glob, inside, outside):
    bounds = Bounds([glob], "specs")

    assert bounds.allow(inside)
    assert not bounds.allow(outside)
