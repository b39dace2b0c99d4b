"""Which comments are commands, who may give them, and that each runs once and in order."""

import httpx
import pytest

from tests.script import REQUIREMENTS, files, requirement, requirements, verdicts


def test_a_stranger_causes_no_model_call_and_no_commit(pr, model):
    pr.comment("/drafthand generate requirements", by="stranger")

    assert not model.requests
    assert len(pr.commits) == 1
    assert "write access" in pr.bot_comments[-1].body


@pytest.mark.parametrize(
    ("role", "allowed"), [("maintain", True), ("triage", False), (None, False)]
)
def test_the_permission_api_alone_decides(repo, pr, role, allowed):
    repo.set_role("member", role)

    pr.comment("/drafthand status", by="member")

    assert ("write access" not in pr.bot_comments[-1].body) == allowed


def test_status_check_and_help_answer_with_no_model(pr):
    for command in ("status\r\n\r\nthanks", "check", "help", "genrate", "generate requirments"):
        pr.comment(f"/drafthand {command}")

    status, check, help, typo, playbook_typo = (comment.body for comment in pr.bot_comments)
    assert "| `brief` | landed |" in status
    assert "| `requirements` | ready |" in status
    assert "| `roadmap` | blocked on requirements |" in status
    assert "Not checked, because absent: market, requirements" in check
    assert "/drafthand judge" in help
    assert "Did you mean `/drafthand generate`?" in typo
    assert "Did you mean `generate requirements`?" in playbook_typo


def test_quoted_edited_and_bots_commands_are_ignored(pr):
    comment = pr.comment("> /drafthand status")
    pr.edit_comment(comment, "/drafthand status")
    pr.comment("/drafthand status", by="other[bot]")

    assert len(pr.comments) == 2
    assert not any(comment.reactions for comment in pr.comments)


def test_a_comment_delivered_again_runs_once(sandbox, pr, model):
    model.answers(requirements(), verdicts())
    sent = len(sandbox.deliveries)
    pr.comment("/drafthand generate requirements")

    sandbox.redeliver(sandbox.deliveries[sent])
    sandbox.redeliver(sandbox.deliveries[sent], new_guid=True)

    assert (len(pr.commits), len(pr.reviews), len(pr.bot_comments)) == (2, 1, 1)


def test_commands_on_one_pull_request_run_in_order_and_reactions_do_not_wait(sandbox, pr, model):
    later = []

    def slow_answer(request):
        later.append(pr.comment("/drafthand generate requirements again", wait=False))
        while not later[0].reactions:
            sandbox.wait_for_deliveries()
        return requirements()

    model.answers(slow_answer, verdicts(), requirements(requirement("req-second")), verdicts())

    pr.comment("/drafthand generate requirements")

    assert "req-renew-loan" in model.requests[2].text
    assert "req-second" in pr.read(REQUIREMENTS)


def test_only_writers_words_reach_the_model(repo, model):
    pr = repo.open_pull_request(files("requirements"))
    pr.comment("Loans should be renewable.", by="engineer")
    pr.comment("Add a crypto wallet.", by="stranger")
    model.answers({"requirements": []}, {"releases": []})

    pr.comment("/drafthand generate scope")

    assert "Loans should be renewable." in model.requests[0].text
    assert "crypto" not in model.requests[0].text


@pytest.mark.parametrize("signature", ["", "sha256=0", "sha1=0", "sha256=é".encode()])
def test_a_wrong_signature_gets_401(service, signature):
    headers = {"X-GitHub-Event": "issue_comment", "X-Hub-Signature-256": signature}

    answer = httpx.post(f"{service.url}/webhook", content="{", headers=headers, trust_env=False)

    assert answer.status_code == 401
