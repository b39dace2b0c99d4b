"""The bound on the cache of clones."""

import os
from types import SimpleNamespace

from bot.adapters.github.tokens import Token
from bot.service.clones import Clones


def use(clones, repository, installation=1):
    job = SimpleNamespace(
        installation=installation, repository=SimpleNamespace(id=repository, clone_url="")
    )
    return clones.use(job, Token.fixed("unused"))


async def test_the_longest_unused_clone_goes_first_and_one_in_use_stays(tmp_path):
    clones = Clones(tmp_path, most_bytes=250, patience=0)
    for repository in (1, 2, 3):
        with use(clones, repository) as clone:
            clone.path.mkdir()
            (clone.path / "pack").write_bytes(b"x" * 100)
        os.utime(clone.path, (repository, repository))

    with use(clones, 1):
        await clones.trim()

    assert {path.name for path in tmp_path.iterdir()} == {"1-1.git", "1-3.git"}


def test_a_repository_that_moves_to_another_installation_gets_another_clone(tmp_path):
    clones = Clones(tmp_path, most_bytes=250, patience=0)

    with use(clones, 1, installation=1) as one, use(clones, 1, installation=2) as other:
        assert one.path != other.path
