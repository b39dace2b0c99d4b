import pytest

from bot.sandbox.github.errors import Refusal
from bot.sandbox.github.git import Git, GitError


@pytest.fixture
def clone(tmp_path, repo, mint):
    def clone(*options, **narrowing):
        url = repo.clone_url.replace("//", f"//x-access-token:{mint(**narrowing)}@")
        Git(tmp_path).run("clone", "--template=", *options, url, "clone")
        return Git(tmp_path / "clone")

    return clone


def test_a_partial_clone_fetches_a_forks_head_and_then_its_files_by_id(clone, repo):
    pr = repo.open_pull_request({"new.txt": "From a fork"}, fork=True, branch="main")
    git = clone("--bare", "--filter=blob:none")

    git.run("fetch", "origin", "refs/pull/1/head")

    assert git.run("rev-list", "--objects", "--missing=print", pr.head).count("?") == 2
    assert git.read(pr.head, "new.txt") == "From a fork"
    assert repo.paths == ["spec.txt"]


def test_a_push_by_the_app_moves_the_pull_request_and_sends_a_webhook(site, clone, pr):
    git, before = clone("--branch", pr.branch), pr.head
    git.run("commit", "--allow-empty", "-m", "Draft\n\nDrafthand-Undo: a\nDrafthand-Undo: b")

    git.run("push")

    event = site.deliveries[-1].payload
    assert (event["action"], event["before"], event["after"]) == ("synchronize", before, pr.head)
    assert event["sender"]["type"] == "Bot"
    assert pr.commits[-1].trailers == {"Drafthand-Undo": "a\nb"}


def test_rules_and_pull_request_refs_refuse_pushes(clone, repo):
    git, branches = clone(), repo.branches
    git.run("commit", "--allow-empty", "-m", "Draft")
    repo.protect("main")
    repo.require_signatures("signed")

    for target, reason in {
        "main": "GH006",
        "signed": "GH013",
        "refs/pull/1/head": "hidden",
    }.items():
        with pytest.raises(GitError, match=reason):
            git.run("push", "origin", f"HEAD:{target}")
    assert repo.branches == branches


def test_git_needs_a_live_token_with_the_right_permission(site, clone):
    git = clone(permissions={"contents": "read"})

    with pytest.raises(GitError, match="403"):
        git.run("push", "origin", "HEAD:other")
    site.github.app.expire_tokens()
    with pytest.raises(GitError, match="Authentication failed"):
        git.run("fetch")


@pytest.mark.parametrize(("method", "added"), [("merge", 3), ("squash", 1), ("rebase", 2)])
def test_each_way_of_merging_lands_the_work_and_can_be_reverted(api, repo, pr, method, added):
    pr.push({"new.txt": "New"})
    repo.push({"later.txt": "Later"})

    sha = pr.merge(method)

    shown = api.get("/pulls/1").json()
    assert (shown["merged"], shown["merge_commit_sha"], shown["commits"]) == (True, sha, 2)
    assert (repo.branches["main"], len(repo.commits)) == (sha, 2 + added)
    assert repo.paths == ["later.txt", "new.txt", "spec.txt"]
    assert pr.revert().paths == ["later.txt", "spec.txt"]


def test_a_conflict_stops_a_merge(repo, pr):
    repo.push({"spec.txt": "Rewritten\n"})

    with pytest.raises(Refusal, match="conflicts"):
        pr.merge()
    assert pr.state == "open"


def test_a_pull_request_follows_a_force_push_and_closes_with_its_branch(site, pr):
    first = pr.head
    pr.push({"spec.txt": None})

    pr.force_push(first)
    pr.delete_branch()

    assert (pr.head, pr.state) == (first, "closed")
    assert [each.action for each in site.deliveries[-3:]] == [
        "synchronize",
        "synchronize",
        "closed",
    ]
