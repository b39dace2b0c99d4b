"""Where a ruleset demands signatures, commits are made through GitHub's API."""

from bot.sandbox.github import faults
from tests.script import REQUIREMENTS, files, meanwhile, requirements, verdicts

GENERATE = "/drafthand generate requirements"


def pushes(sandbox, repo):
    return [
        call for call in sandbox.calls if call.path == f"/{repo.full_name}.git/git-receive-pack"
    ]


def test_a_run_lands_beside_a_persons_push_and_can_be_undone(repo, pr, model):
    repo.require_signatures(pr.branch)
    push = meanwhile(lambda: pr.push({"notes.txt": "Done\n"}, wait=False), requirements())
    model.answers(push, verdicts())

    pr.comment(GENERATE)
    assert "req-renew-loan" in pr.read(REQUIREMENTS)
    assert pr.read("notes.txt") == "Done\n"

    pr.comment("/drafthand undo")
    assert not repo.record.git.run("diff", pr.commits[1].sha, pr.head)


def test_a_rule_on_the_base_counts_and_a_lost_answer_makes_no_second_commit(sandbox, repo, pr):
    repo.require_signatures("main")
    sandbox.faults.once(faults.error_after, at="POST .*/graphql")

    pr.comment("/drafthand refresh")

    assert len(pr.commits) == 2
    assert pr.head in pr.bot_comments[-1].body
    assert not pushes(sandbox, repo)


def test_a_revert_is_signed_on_its_new_branch(sandbox, repo):
    pr = repo.open_pull_request(files("requirements"), wait=False)
    pr.merge(wait=False)
    repo.require_signatures("main")
    sandbox.faults.once(faults.error_before, at="POST .*/graphql")

    pr.comment("/drafthand revert")

    assert not sandbox.faults.pending
    assert REQUIREMENTS not in repo.pull_requests[-1].paths


def test_sync_explains_and_stops(repo, pr):
    repo.require_signatures(pr.branch)
    repo.push({"app.py": ""})

    pr.comment("/drafthand sync")

    assert len(pr.commits) == 1
    assert "will not sign a merge" in pr.bot_comments[-1].body
