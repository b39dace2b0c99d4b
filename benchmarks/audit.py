"""What a fault run did wrong, read from GitHub's side, the logs and the database."""

import base64
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import psycopg
from psycopg import sql

from bot.sandbox.people.repository import Repository
from bot.sandbox.service import Service
from bot.sandbox.world import Sandbox

_UNANSWERED = re.compile("Working on it|a fault of its own|GitHub (answered|could not)|Git said")
_TOKEN_PREFIXES = ("ghs_", base64.b64encode(b"x-access-token:").decode(), "eyJhbGciOi")


@dataclass(frozen=True)
class Command:
    """A comment, and how many of each thing it should lead to."""

    repo: Repository
    id: int
    answers: int = 1
    commits: int = 0
    reviews: int = 0


@dataclass
class Harm:
    lost_commands: list[str] = field(default_factory=list)
    duplicate_commits: int = 0
    duplicate_comments: int = 0
    duplicate_reviews: int = 0
    unchecked_pull_requests: int = 0
    secrets: int = 0


def audit(sandbox: Sandbox, commands: Sequence[Command], harm: Harm) -> None:
    said = [service.log for service in sandbox.services]
    for repo in {command.repo for command in commands}:
        pulls = repo.pull_requests
        comments = [each for pull in pulls for each in pull.bot_comments]
        comments += [each for issue in repo.issues for each in issue.bot_comments]
        reviews = [review.body for pull in pulls for review in pull.reviews]
        commits = Counter(
            commit.trailers.get("Drafthand-Command") for pull in pulls for commit in pull.commits
        )
        for command in (command for command in commands if command.repo is repo):
            mark = f" comment {command.id} -->"
            answers = [comment.body for comment in comments if mark in comment.body]
            made, reviewed = commits[str(command.id)], sum(mark in body for body in reviews)
            harm.duplicate_commits += max(made - command.commits, 0)
            harm.duplicate_comments += max(len(answers) - command.answers, 0)
            harm.duplicate_reviews += max(reviewed - command.reviews, 0)
            answered = sum(not _UNANSWERED.search(answer) for answer in answers)
            if answered < command.answers or made < command.commits or reviewed < command.reviews:
                harm.lost_commands.append(f"{made} commits, {reviewed} reviews, {answers}")
        for pull in pulls:
            summaries = [each.body for each in pull.bot_comments if " summary -->" in each.body]
            topics = [thread.body.partition("\n")[0] for thread in pull.threads]
            harm.duplicate_comments += len(summaries[1:]) + len(topics) - len(set(topics))
            harm.unchecked_pull_requests += not any(c.conclusion == "success" for c in pull.checks)
            said += [thread.body for thread in pull.threads]
        said += [
            *reviews,
            *(text for each in comments for text in (each.body, *each.earlier_bodies)),
        ]
    harm.secrets += leaks(sandbox, "\n".join(said))


def leaks(sandbox: Sandbox, text: str) -> int:
    app = sandbox.github.app
    secrets = *_TOKEN_PREFIXES, app.pem.splitlines()[1], app.webhook_secret, sandbox.model.api_key
    return sum(map(text.count, secrets))


def stored(service: Service, database_url: str | None) -> str:
    """All that the queue holds, and the clones' settings."""
    data = service.home / "data"
    files = *data.glob("queue.sqlite*"), *data.glob("clones/*/config")
    contents = [file.read_text(errors="replace") for file in files]
    if database_url:
        with psycopg.connect(database_url) as database:
            tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'dbos'")
            for (table,) in tables.fetchall():
                query = sql.SQL("SELECT * FROM {}").format(sql.Identifier("dbos", table))
                contents += map(str, database.execute(query))
    return "\n".join(contents)
