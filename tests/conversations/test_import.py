"""`import` in a pull request."""

from tests.engine.importing.documents import KIRO, OPENSPEC, PRD, RENEWAL, SPEC_KIT
from tests.script import REQUIREMENTS, files, requirement, requirements, verdicts

LOANS = "specs/001-loans/spec.md"


def test_known_forms_land_as_one_run_with_no_model_and_the_rest_is_reported(repo, model):
    pr = repo.open_pull_request(
        {
            LOANS: SPEC_KIT,
            "specs/001-loans/plan.md": PRD,
            ".kiro/specs/reminders/requirements.md": KIRO,
            "openspec/specs/deposits/spec.md": OPENSPEC,
        }
    )

    command = pr.comment("/drafthand import .")

    assert not model.requests
    [_, commit] = pr.commits
    assert commit.trailers["Drafthand-Run"] == f"import-{command.id}"
    for id in ("001-loans-fr-016a", "reminders-req-2", "deposits-refund"):
        assert f"id: {id}\n" in pr.read(REQUIREMENTS)
    [review] = pr.reviews
    for words in ("Imported 3 files", "5 requirements and 1 user story", "plan.md", "spec.md#L23)"):
        assert words in review.body

    pr.comment("/drafthand import ./specs/ openspec")

    assert len(pr.commits) == 2
    assert "Already up to date" in pr.bot_comments[-1].body


def test_an_invented_quotation_is_sent_back_and_both_kinds_of_file_share_a_commit(repo, model):
    pr = repo.open_pull_request({"docs/prd.md": PRD, LOANS: SPEC_KIT})
    invented = requirements(quote="A borrower can renew a loan for ever.")
    model.answers(invented, requirements(quote=RENEWAL), verdicts())

    pr.comment("/drafthand import docs/prd.md specs")

    assert "We started in a garage." in model.requests[0].text
    assert "no document has the passage" in model.requests[1].last_message
    assert len(pr.commits) == 2
    assert "origin: docs/prd.md" in pr.read(REQUIREMENTS)
    assert f"origin: {LOANS}" in pr.read(REQUIREMENTS)
    for words in ("Scripted reasoning on faithful.", "lines 10 to 11", "after 1 repair"):
        assert words in pr.reviews[0].body


def test_a_model_can_neither_duplicate_an_import_nor_undo_what_people_did(repo, model):
    earlier = f"""\
requirements:
  - id: req-renew-loan
    statement: Loans renew.  # agreed in May
    goals: [goal-tools-return]
    origin: prd.md
    quote: {RENEWAL}
  - {{id: req-fax, statement: Send a fax., origin: prd.md, quote: We must be able to fax.}}
  - {{id: req-ours, statement: Written by hand.}}
"""
    pr = repo.open_pull_request({"prd.md": PRD, REQUIREMENTS: earlier})
    careless = requirements(quote=RENEWAL, goals=[]) | {"remove": ["req-again", "req-ours"]}
    model.answers(requirements(requirement("req-again", quote=RENEWAL)), careless, verdicts())

    pr.comment("/drafthand import prd.md")

    assert "already quotes this passage" in model.requests[1].last_message
    text = pr.read(REQUIREMENTS)
    for words in ("nobody is waiting.", "# agreed in May", "goal-tools-return", "Written by hand."):
        assert words in text
    assert "req-again" not in text
    assert "req-fax" not in text
    assert "**Removed:** `req-fax`" in pr.reviews[0].body


def test_an_unreadable_requirements_file_is_never_overwritten(repo):
    pr = repo.open_pull_request(
        {**files("brief"), LOANS: SPEC_KIT, REQUIREMENTS: "requirements: ["}
    )

    pr.comment("/drafthand import specs")

    assert len(pr.commits) == 1
    assert "cannot be read" in pr.bot_comments[0].body
