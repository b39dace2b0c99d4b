"""A repository of 50,000 files and 10,000 commits, against a tiny one."""

import random
from collections.abc import Iterator

from benchmarks.rig import GENERATE, GITHUB_LATENCY, Row, answer_time, median_of, stage
from bot.sandbox.people.repository import Repository
from tests.samples import generated

FILES, COMMITS = 50_000, 10_000


def measure(seed: int) -> Iterator[Row]:
    with stage() as sandbox:
        repos = [sandbox.create_repository(f"acme/{name}") for name in ("warm-up", "tiny", "large")]
        _grow(repos[-1], random.Random(seed))
        for repo in repos:
            repo.push(generated(40, seed))
        pulls = [repo.open_pull_request({"notes.txt": ""}) for repo in repos]
        sandbox.start_service()
        sandbox.latency = GITHUB_LATENCY
        _, tiny_first, first = (answer_time(sandbox, pr, GENERATE) for pr in pulls)
        tiny, warm = (
            median_of(5, lambda pr=pr: answer_time(sandbox, pr, GENERATE)) for pr in pulls[1:]
        )
    work = f"`generate` in a repository of {FILES:,} files and {COMMITS:,} commits"
    ratio, more = warm / tiny, first - tiny_first
    yield Row(
        work, f"{warm:.2f} s: {ratio:.2f}×", f"a tiny one: {tiny:.2f} s", "1.5×", ratio <= 1.5
    )
    yield Row(
        "The first command there",
        f"{first:.2f} s: {more:.1f} s more",
        f"a tiny one: {tiny_first:.2f} s",
        "5 s more",
        more <= 5,
    )


def _grow(repo: Repository, rng: random.Random) -> None:
    paths = [f"src/{n % 50}/{n // 50 % 40}/{n}.py" for n in range(FILES)]
    script = []
    for n in range(COMMITS):
        script.append(
            f"commit refs/heads/main\ncommitter lead <lead@example.org> {10**9 + n} +0000\n"
        )
        script.append("data 4\nWork\n" + ("" if n else f"from {repo.branches['main']}\n"))
        for path in rng.sample(paths, 3) if n else paths:
            script.append(f"M 100644 inline {path}\ndata 400\n{rng.randbytes(200).hex()}\n")
    git = repo.record.git
    git.run("fast-import", "--quiet", stdin="".join(script).encode())
    git.run("repack", "-adfq", "--write-bitmap-index")  # as GitHub keeps it
    repo.record.branches.update(git.branches())
