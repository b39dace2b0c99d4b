"""A partial clone of a sandbox repository."""

import base64

import pytest

from bot.adapters.git.clone import Clone
from bot.adapters.git.merging import merge_commits
from bot.adapters.git.repository import GitError
from bot.adapters.github.tokens import Token

AUTHOR = "bot <bot@example.org>"


@pytest.fixture
def origin(sandbox, request):
    return sandbox.create_repository(f"acme/{request.node.name}"[:60], {"a.md": "A\n"})


@pytest.fixture
def token(origin):
    return origin.actions_token()


@pytest.fixture
def clone(origin, token, tmp_path):
    return Clone(tmp_path / "clone.git", origin.clone_url, Token.fixed(token))


async def test_the_token_is_in_no_file_and_no_error(clone, token):
    secrets = token, base64.b64encode(f"x-access-token:{token}".encode()).decode()
    [tip] = await clone.fetch({"main": "refs/heads/main"})
    await clone.push(await clone.commit([tip], {"b.md": b""}, "Add", AUTHOR), "main", tip)

    with pytest.raises(GitError, match=r"\*\*\*") as error:  # git repeats what it cannot find
        await clone.push("-".join(secrets), "main", tip)

    stored = b"".join(file.read_bytes() for file in clone.path.rglob("*") if file.is_file())
    for secret in secrets:
        assert secret not in str(error.value)
        assert secret.encode() not in stored


async def test_no_paths_means_no_files(clone):
    [tip] = await clone.fetch({"main": "refs/heads/main"})
    later = await clone.commit([tip], {"b.md": b""}, "Add", AUTHOR)

    assert await clone.read(tip, []) == {}
    assert await clone.log(tip, paths=[]) == []
    assert await clone.changed(tip, later, []) == set()
    assert await clone.changed(tip, later) == {"b.md"}


async def test_a_merge_is_pushed_without_the_bases_files_though_the_base_has_moved(origin, clone):
    origin.push({"ours.txt": "Ours\n"}, branch="topic", wait=False)
    origin.push({"theirs.txt": "Theirs\n"}, wait=False)
    head, base = await clone.fetch({"topic": "refs/heads/topic", "main": "refs/heads/main"})
    merge = await merge_commits(clone, await clone.merge_base(head, base), head, base)
    origin.push({"later.txt": "Later\n"}, wait=False)

    commit = await clone.commit([head, base], {}, "Merge", AUTHOR, merge.tree)
    await clone.push(commit, "topic", head, merges=True)

    assert origin.read("theirs.txt", "topic") == "Theirs\n"
    absent = await clone.text("rev-list", "--objects", "--missing=print", commit)
    assert f"?{origin.record.git.run('rev-parse', 'main:theirs.txt')}" in absent
