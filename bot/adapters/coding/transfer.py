"""Moving a commit into a workflow's checkout, and the agent's work out of it as a patch."""

from bot.adapters.coding.trees import SUBMODULE, names_in
from bot.adapters.git.clone import Clone
from bot.adapters.git.repository import Git, GitError
from bot.engine.refusal import Refusal


async def check_out(clone: Clone, commit: str, checkout: Git) -> None:
    """By way of our own clone, so that no credential ever reaches the checkout."""
    if not (checkout.path / ".git").exists():
        raise Refusal("The build job has no checkout. Add `actions/checkout` before Drafthand.")
    if await checkout.text("config", "--get-regexp", r"^http\..*extraheader$", allow=(0, 1)):
        raise Refusal(
            "The checkout holds git credentials, which the agent could read. "
            "Give `actions/checkout` the input `persist-credentials: false`."
        )
    await _download(clone, commit, ["."])
    await checkout.run("fetch", "--depth=1", "--no-recurse-submodules", str(clone.path), commit)
    await checkout.run("checkout", "--quiet", "--detach", commit)


async def as_patch(git: Git, before: str, after: str) -> bytes:
    return await git.run("diff-tree", "--patch", "--binary", before, after)


async def patched_tree(clone: Clone, commit: str, patch: bytes) -> str:
    """The clone is bare, so whatever the patch holds, no file is written and nothing runs."""
    try:
        counts = names_in(await clone.run("apply", "--numstat", "-z", stdin=patch))
        await _download(clone, commit, [line.split("\t", 2)[2] for line in counts])
        await clone.run("read-tree", commit)
        await clone.run("apply", "--cached", "--whitespace=nowarn", stdin=patch)
        return await clone.text("write-tree", "--missing-ok")
    except GitError as error:
        raise Refusal(f"The build job's patch cannot be applied. Git said: {error}") from error


async def _download(clone: Clone, commit: str, paths: list[str]) -> None:
    files = await clone.entries(commit, paths, "-r")
    await clone.obtain([file.oid for file in files.values() if file.mode != SUBMODULE])
