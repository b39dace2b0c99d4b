"""Pushes are leased, only ever add commits, and never go where they should not."""

import re
from threading import Barrier

import pytest

from bot.sandbox.github.faults import refuse
from bot.sandbox.model_script import When
from tests import samples
from tests.engine.importing.documents import SPEC_KIT
from tests.script import REQUIREMENTS, files, meanwhile, requirement, requirements, verdicts

GENERATE = "/drafthand generate requirements"


@pytest.mark.parametrize("branch", ["feature/#12", "a,b", "feat(x)+y", "設計"])
def test_odd_branch_names_work(new_repo, model, branch):
    repo = new_repo(files("brief"), default_branch="develop")
    pr = repo.open_pull_request({"notes.txt": ""}, branch=branch)
    model.answers(requirements(), verdicts())

    pr.comment(GENERATE)

    assert "req-renew-loan" in repo.read(REQUIREMENTS, branch)


def test_a_push_during_generation_survives_with_no_second_model_call(repo, model):
    pr = repo.open_pull_request(files("requirements"))
    edited = samples.REQUIREMENTS.replace("Toolshed reminds", "Toolshed texts")
    answer = requirements(requirement(), requirement("req-remind-borrower", statement="It emails."))
    model.answers(
        meanwhile(lambda: pr.push({REQUIREMENTS: edited}, wait=False), answer), verdicts()
    )

    pr.comment(GENERATE)

    assert len(pr.commits) == 3
    assert "req-renew-loan" in pr.read(REQUIREMENTS)
    assert "Toolshed texts" in pr.read(REQUIREMENTS)
    assert "theirs stays" in pr.reviews[0].body
    assert "It emails." in pr.reviews[0].body


def test_a_commit_dropped_during_generation_stays_dropped(pr, model):
    kept = pr.head
    pr.push({"secret.txt": "oops"})
    model.answers(meanwhile(lambda: pr.force_push(kept, wait=False), requirements()), verdicts())

    pr.comment(GENERATE)

    assert "secret.txt" not in pr.paths
    assert REQUIREMENTS in pr.paths


def test_a_branch_deleted_during_generation_stays_deleted(repo, pr, model):
    model.answers(meanwhile(lambda: pr.delete_branch(wait=False), requirements()))

    pr.comment(GENERATE)

    assert pr.branch not in repo.branches
    answer, patch = pr.bot_comments[-2:]
    assert "never recreates a branch" in answer.body
    assert "+  - id: req-renew-loan" in patch.body


@pytest.mark.parametrize(("added", "parts"), [(1, 1), (400, 3)])
def test_work_that_a_protected_branch_refuses_comes_whole_as_a_patch(
    repo, pr, model, terminal, added, parts
):
    repo.push({".github/drafthand.yml": "all: [requirements, roadmap]\n"}, wait=False)
    repo.push(files("requirements"), branch=pr.branch, wait=False)
    repo.protect(pr.branch)
    drafted = [requirement(f"req-{n}", statement=f"{n} " + "貸" * 100) for n in range(added)]
    model.answers(requirements(*drafted))

    pr.comment("/drafthand generate all")

    answer, *patch = (comment.body for comment in pr.bot_comments[-1 - parts :])
    assert "The branch is protected" in answer
    assert "Roadmap did not run" in answer
    terminal.write(files("requirements"))
    terminal.write({"draft.patch": "".join(re.findall("(?s)```diff\n(.*?)```", "".join(patch)))})
    terminal.git("apply", "draft.patch")
    assert terminal.read(REQUIREMENTS).count("貸" * 100) == added


def test_the_patches_of_playbooks_that_ran_side_by_side_apply_in_order(repo, pr, model, terminal):
    repo.push({".github/drafthand.yml": "all: [domain, roadmap]\n"}, wait=False)
    repo.push(files("requirements"), branch=pr.branch, wait=False)
    repo.protect(pr.branch)
    together = Barrier(2, timeout=20)
    for name in ("domain", "roadmap"):
        question = {"id": f"q-{name}", "question": f"Which {name}?", "default": "Ours."}
        model.answers(When(name, meanwhile(together.wait, {"questions": [question]})))

    pr.comment("/drafthand generate all")

    answer, *patches = pr.bot_comments[-3:]
    assert f"issuecomment-{patches[0].id}" in answer.body
    for comment in patches:
        terminal.write({"draft.patch": re.findall("(?s)```diff\n(.*?)```", comment.body)[0]})
        terminal.git("apply", "draft.patch")
    assert terminal.read("specifications/questions.yaml").count("question: Which") == 2


def test_work_that_cost_nothing_is_not_posted_as_a_patch(repo):
    pr = repo.open_pull_request({"specs/loans/spec.md": SPEC_KIT})
    repo.protect(pr.branch)

    pr.comment("/drafthand import specs")

    [answer] = pr.bot_comments
    assert "The branch is protected" in answer.body


def test_a_push_that_cannot_be_confirmed_is_not_said_to_have_failed(sandbox, pr, model):
    def lands_unheard(request):
        request.proceed()
        sandbox.faults.once(refuse(404), at="info/refs")
        return refuse(400)(request)

    sandbox.faults.once(lands_unheard, at="POST .*git-receive-pack")
    model.answers(requirements())

    pr.comment(GENERATE)

    answer, patch = (comment.body for comment in pr.bot_comments[-2:])
    assert "may or may not have landed" in answer
    assert "Nothing landed" not in answer
    assert "+  - id: req-renew-loan" in patch


def test_the_default_branch_is_never_pushed_to(repo, model):
    repo.push({"release.txt": ""}, branch="release")
    repo.push({"notes.txt": ""})
    pr = repo.open_pull_request(branch="main", base="release")

    pr.comment(GENERATE)

    assert "never pushes" in pr.bot_comments[-1].body
    assert not model.requests


def test_a_fork_gets_the_report_and_the_judge_but_no_push(repo, model):
    pr = repo.open_pull_request(files("requirements"), fork=True, branch="main")
    before = dict(repo.branches)
    assert "added 4 requirements" in pr.bot_comments[0].body

    pr.comment(GENERATE)
    assert "cannot push to a fork" in pr.bot_comments[-1].body
    assert not model.requests

    model.answers(verdicts())
    pr.comment("/drafthand judge")
    assert "Judged requirements" in pr.reviews[0].body
    assert repo.branches == before


def test_a_closed_pull_request_gets_a_clear_reply(pr):
    pr.delete_branch()

    pr.comment(GENERATE)

    assert "is closed" in pr.bot_comments[-1].body


def test_an_expired_token_is_replaced(sandbox, pr, model):
    model.answers(meanwhile(sandbox.github.app.expire_tokens, requirements()), verdicts())

    pr.comment(GENERATE)

    assert (len(pr.commits), len(pr.reviews)) == (2, 1)


def test_a_pull_request_with_400_files_works(repo, model):
    pr = repo.open_pull_request({f"code/{n}.txt": str(n) for n in range(400)})
    model.answers(requirements(), verdicts(testable=["gap", "req-renew-loan"]))

    pr.comment(GENERATE)

    assert len(pr.threads) == 1


def test_work_that_missed_the_merge_is_not_passed_off_as_in_it(repo, pr, model):
    model.answers(meanwhile(lambda: pr.merge(wait=False), requirements()), verdicts())

    pr.comment(GENERATE)

    answer = pr.bot_comments[-1].body
    assert f"does not hold `{repo.branches[pr.branch][:7]}`" in answer
    assert "Scripted reasoning on testable." in answer
