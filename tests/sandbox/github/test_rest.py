from bot.sandbox.github import faults


def review(api, *places, **fields):
    comments = [{"path": "spec.txt", "body": "Look", **place} for place in places]
    body = {"event": "COMMENT", "body": "Review", "comments": comments, **fields}
    return api.post("/pulls/1/reviews", json=body)


def test_lists_come_in_linked_pages_of_at_most_a_hundred(api, repo):
    issue = repo.open_issue("An idea")
    for number in range(133):
        issue.comment(str(number), wait=False)

    first = api.get("/issues/1/comments?per_page=500")
    second = api.get(first.links["next"]["url"])

    assert len(api.get("/issues/1/comments").json()) == 30
    assert [each["body"] for each in first.json() + second.json()] == list(map(str, range(133)))
    assert (len(first.json()), "next" in second.links) == (100, False)


def test_a_comment_is_text_of_a_bounded_length(api, repo):
    repo.open_issue("An idea")
    bodies = ["x" * 65_536, "x" * 65_537, " ", None]

    statuses = [api.post("/issues/1/comments", json={"body": body}).status_code for body in bodies]

    assert statuses == [201, 422, 422, 422]


def test_a_repeated_reaction_is_kept_once(api, repo):
    comment = repo.open_issue("An idea").comment("Hello")
    path = f"/issues/comments/{comment.id}/reactions"

    answers = [api.post(path, json={"content": each}) for each in ("eyes", "eyes", "shrug")]

    assert [answer.status_code for answer in answers] == [201, 200, 422]
    assert comment.reactions == ["eyes"]


def test_one_misplaced_comment_fails_the_whole_review(api, pr):
    misplaced = [
        {"line": 14},
        {"line": 10, "path": "other.txt"},
        {"line": 10, "start_line": 10},
        {"line": 30, "start_line": 10},
    ]

    assert {review(api, {"line": 10}, place).status_code for place in misplaced} == {422}
    assert review(api, commit_id=pr.commits[0].parents[0]).status_code == 422
    assert (pr.reviews, pr.threads) == ([], [])
    assert review(api, {"line": 7}, {"line": 33, "start_line": 27}).status_code == 200


def test_threads_follow_their_lines_until_those_change(api, pr):
    review(api, {"line": 10}, {"line": 30})

    pr.push({"spec.txt": "++ b/new\n" + pr.read("spec.txt").replace("thirty", "30")})

    assert [thread.line for thread in pr.threads] == [11, None]
    assert api.get("/pulls/1/comments").json()[0]["diff_hunk"].endswith("\n-line 10\n+ten")


def test_replies_go_to_the_first_comment_and_can_be_edited(site, api, pr):
    thread = pr.start_thread("spec.txt", 10, "Why?")
    first = thread.comments[0].id

    reply = api.post(f"/pulls/1/comments/{first}/replies", json={"body": "Working"}).json()
    api.patch(f"/pulls/comments/{reply['id']}", json={"body": "Done"})
    nested = api.post(f"/pulls/1/comments/{reply['id']}/replies", json={"body": "More"})

    assert [comment.body for comment in thread.comments] == ["Why?", "Done"]
    assert site.deliveries[-1].payload["comment"]["in_reply_to_id"] == first
    assert nested.status_code == 422


def test_a_pull_request_needs_new_commits_and_a_branch_of_its_own(api, repo, pr):
    repo.push({"new.txt": "New"}, branch="fresh")

    def propose(head):
        return api.post("/pulls", json={"title": "Work", "head": head, "base": "main"}).status_code

    assert list(map(propose, [pr.branch, "main", "absent", "fresh"])) == [422, 422, 422, 201]
    found = api.get("/pulls", params={"head": f"{repo.record.owner}:fresh"}).json()
    assert [pull["user"]["login"] for pull in found] == ["drafthand[bot]"]


def test_issues_are_filtered_and_include_pull_requests(api, pr):
    api.post("/milestones", json={"title": "First"})
    api.post("/issues", json={"title": "Search", "milestone": 1})
    api.post("/issues", json={"title": "Book"})
    api.patch("/issues/3", json={"state": "closed"})

    def numbers(**query):
        return [issue["number"] for issue in api.get("/issues", params=query).json()]

    assert numbers() == [2, 1]
    assert numbers(milestone=1) == [2]
    assert numbers(state="all", creator="drafthand[bot]") == [3, 2]
    assert api.post("/milestones", json={"title": "First"}).status_code == 422


def test_check_runs_are_bounded_and_offer_buttons(site, api, pr):
    place = {"path": "spec.txt", "start_line": 1, "end_line": 1}
    note = place | {"annotation_level": "notice", "message": "Look"}
    output = {"title": "Fine", "summary": "All fine", "annotations": [note] * 50}
    button = {"label": "Judge", "identifier": "judge", "description": "Ask the judge"}
    run = {"name": "Check", "head_sha": pr.head, "output": output, "actions": [button]}
    excesses = [
        {"output": output | {"annotations": [note] * 51}},
        {"output": output | {"summary": "x" * 65_536}},
        {"actions": [button] * 4},
        {"actions": [button | {"label": "x" * 21}]},
        {"status": "completed"},
        {"head_sha": "1" * 40},
    ]

    assert {api.post("/check-runs", json=run | each).status_code for each in excesses} == {422}
    api.post("/check-runs", json=run | {"conclusion": "success"})
    [check] = pr.checks
    check.press("judge")

    assert (check.status, len(check.annotations)) == ("completed", 50)
    assert site.deliveries[-1].payload["requested_action"] == {"identifier": "judge"}
    assert api.get(f"/commits/{pr.head}/check-runs").json()["total_count"] == 1


def test_a_fault_strikes_once_before_or_after_the_effect(site, api, repo):
    issue = repo.open_issue("An idea")
    for fault in faults.EVERY_FAULT:
        site.faults.once(fault, at="POST .*/comments")

    assert api.get("/issues/1").is_success
    answers = [api.post("/issues/1/comments", json={"body": str(each)}) for each in range(5)]

    assert [answer.status_code for answer in answers] == [503, 502, 403, 403, 401]
    assert [comment.body for comment in issue.comments] == ["1"]
    assert answers[2].headers["x-ratelimit-remaining"] == "0"
    assert answers[3].headers["retry-after"] == "1"


def test_random_faults_repeat_with_their_seed(site, app):
    def statuses():
        site.faults.at_random(seed=7, rate=0.5, among=[faults.error_before])
        return [app.get("/app").status_code for _ in range(10)]

    first = statuses()

    assert set(first) == {200, 503}
    assert statuses() == first
