"""`sync` merges the base branch in with a true merge commit, or names what stops it."""

import pytest

from tests import samples
from tests.script import REQUIREMENTS, files

SYNC = "/drafthand sync"
ROADMAP = "specifications/roadmap.yaml"
CODE = "".join(f"line {n}\n" for n in range(20))


@pytest.fixture
def repo(new_repo):
    return new_repo(files("brief", "requirements", "roadmap") | {"app.py": CODE})


def adding(id):
    """A new requirement, at the end of its file and of the last release."""
    return {
        REQUIREMENTS: f"{samples.REQUIREMENTS}  # Why {id}\n  - id: {id}\n    statement: Works.\n",
        ROADMAP: samples.ROADMAP.replace("[req-quick-search]", f"[req-quick-search, {id}]"),
    }


def reworded(old, new):
    return {REQUIREMENTS: samples.REQUIREMENTS.replace(old, new)}


def test_two_branches_that_add_to_one_release_merge_with_their_pages(repo):
    first, second = (repo.open_pull_request(adding(id)) for id in ("req-first", "req-second"))
    first.comment("/drafthand refresh", wait=False)
    second.comment("/drafthand refresh")
    base, head = first.merge(), second.head

    second.comment(SYNC)

    assert second.commits[-1].parents == [head, base]
    assert "added 1 requirement" in second.bot_comments[-1].body
    assert "[req-quick-search, req-first, req-second]" in second.read(ROADMAP)
    assert "# Why req-first" in second.read(REQUIREMENTS)
    assert "# Why req-second" in second.read(REQUIREMENTS)
    second.comment("/drafthand refresh")
    assert "already up to date" in second.bot_comments[-1].body
    second.comment(SYNC)
    assert "nothing to merge" in second.bot_comments[-1].body


def test_other_files_are_merged_by_git_across_a_rename(repo):
    pr = repo.open_pull_request({"app.py": CODE.replace("line 1\n", "ours\n")})
    renamed = {"app.py": None, "main.py": CODE.replace("line 18", "theirs"), "new.txt": "New\n"}
    base, head = repo.push(renamed), pr.head

    pr.comment(SYNC)

    assert pr.commits[-1].parents == [head, base]
    assert pr.read("main.py") == CODE.replace("line 1\n", "ours\n").replace("line 18", "theirs")
    assert pr.read("new.txt") == "New\n"


def test_every_conflict_is_named_and_nothing_is_pushed(repo):
    readme = "specifications/README.md"
    pr = repo.open_pull_request(reworded("reminds", "texts") | {"app.py": "A\n", readme: "A\n"})
    repo.push(reworded("reminds", "emails") | {"app.py": "B\n", readme: "B\n"})
    head = pr.head

    pr.comment(SYNC)

    answer = pr.bot_comments[-1].body
    assert pr.head == head
    for named in ("req-remind-borrower", "Toolshed texts", "Toolshed emails", "app.py", readme):
        assert named in answer


def test_an_invalid_result_is_named_and_nothing_is_pushed(repo):
    def depends(title, other):
        return reworded(f"title: {title}\n", f"title: {title}\n    depends_on: [{other}]\n")

    pr = repo.open_pull_request(depends("Quick search", "req-remind-borrower"))
    repo.push(depends("Remind the borrower", "req-quick-search"))
    head = pr.head

    pr.comment(SYNC)

    assert pr.head == head
    assert "would not be valid" in pr.bot_comments[-1].body
    assert "req-quick-search" in pr.bot_comments[-1].body


def test_edits_follow_a_specification_that_the_base_has_moved(repo):
    pr = repo.open_pull_request(reworded("reminds", "texts"))
    old = files("brief", "requirements", "roadmap")
    moved = {path.replace("specifications", "product"): text for path, text in old.items()}
    repo.push(dict.fromkeys(old) | moved | {".github/drafthand.yml": "folder: product\n"})

    pr.comment(SYNC)

    assert len(pr.commits[-1].parents) == 2
    assert "Toolshed texts" in pr.read("product/requirements.yaml")


def test_a_named_branch_is_merged_and_a_bad_name_is_refused(repo):
    pr = repo.open_pull_request({"notes.txt": ""})
    other = repo.push(adding("req-other"), branch="other")

    pr.comment(f"{SYNC} a:b")
    assert "There is no branch `a:b`" in pr.bot_comments[-1].body

    pr.comment(f"{SYNC} other")
    assert pr.commits[-1].parents[1] == other
