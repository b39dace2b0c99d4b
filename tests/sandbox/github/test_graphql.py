from bot.sandbox.github import faults

THREADS = """
query ($owner: String!, $size: Int!, $after: String) {
  repository(owner: $owner, name: "slipway") { pullRequest(number: 1) {
    reviewThreads(first: $size, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { id comments(first: 10) { nodes { body author { __typename login } } } }
    }
  } }
}
"""
RESOLVE = "mutation ($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }"
REACT = """
mutation ($id: ID!) { addReaction(input: {subjectId: $id, content: EYES}) { clientMutationId } }
"""
COMMIT = """
mutation ($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}
"""


def threads(graphql, repo, **paging):
    answer = graphql(THREADS, owner=repo.record.owner, **paging)
    return answer["data"]["repository"]["pullRequest"]["reviewThreads"]


def test_threads_come_in_pages_with_only_the_fields_asked_for(graphql, repo, pr):
    pr.start_thread("spec.txt", 10, "First")
    pr.start_thread("spec.txt", 30, "Second", by="drafthand[bot]")

    first = threads(graphql, repo, size=1)
    second = threads(graphql, repo, size=1, after=first["pageInfo"]["endCursor"])

    assert [page["pageInfo"]["hasNextPage"] for page in (first, second)] == [True, False]
    [node] = second["nodes"]
    assert node.keys() == {"id", "comments"}
    assert node["comments"]["nodes"][0]["author"] == {"__typename": "Bot", "login": "drafthand"}
    assert "errors" in graphql(THREADS, owner=repo.record.owner, size=101)


def test_resolving_a_thread_needs_write_access_to_contents(graphql, api_with, mint, repo, pr):
    thread = pr.start_thread("spec.txt", 10, "Why?")
    [node] = threads(graphql, repo, size=1)["nodes"]
    narrow = api_with(mint(permissions={"pull_requests": "write"}))

    assert graphql(RESOLVE, narrow, id=node["id"])["errors"][0]["type"] == "FORBIDDEN"
    assert not thread.resolved
    graphql(RESOLVE, id=node["id"])
    assert thread.resolved_by == "drafthand[bot]"


def test_a_commit_through_the_api_is_signed_and_needs_the_expected_head(graphql, api, repo, pr):
    repo.require_signatures(pr.branch)
    commit = {
        "branch": {"repositoryNameWithOwner": repo.full_name, "branchName": pr.branch},
        "expectedHeadOid": pr.head,
        "message": {"headline": "Draft", "body": "Drafthand-Run: 1"},
        "fileChanges": {
            "additions": [{"path": "new.txt", "contents": "SGk="}],
            "deletions": [{"path": "spec.txt"}],
        },
    }

    made = graphql(COMMIT, input=commit)["data"]["createCommitOnBranch"]["commit"]

    assert (made["oid"], pr.paths, pr.read("new.txt")) == (pr.head, ["new.txt"], "Hi")
    assert pr.commits[-1].trailers == {"Drafthand-Run": "1"}
    assert graphql(COMMIT, input=commit)["errors"][0]["type"] == "STALE_DATA"
    assert api.get("/rules/branches/設計%2F%2312").json()[0]["type"] == "required_signatures"


def test_the_primary_limit_is_reported_among_the_errors(site, graphql):
    site.faults.once(faults.primary_limit)

    assert graphql(RESOLVE, id="any")["errors"][0]["type"] == "RATE_LIMITED"
    assert site.calls[-1].status == 200


def test_a_review_takes_one_reaction_of_a_kind_from_each_account(graphql, api, pr):
    review = pr.review("Looks right.")
    [shown] = api.get("/pulls/1/reviews").json()

    answers = [graphql(REACT, id=id) for id in (shown["node_id"], shown["node_id"], "PRR_0")]

    assert review.reactions == ["eyes"]
    assert ["errors" in answer for answer in answers] == [False, False, True]
