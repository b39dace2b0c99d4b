import json
import time

import httpx

from bot.sandbox.world import Sandbox


def test_the_app_is_known_only_by_a_fresh_jwt_signed_with_its_key(connect, sign):
    now = int(time.time())
    wrong = [
        sign(key="a shared secret is not the App's key", algorithm="HS256"),
        sign()[:-8] + "AAAAAAAA",
        sign(iss="1"),
        sign(exp=now - 1),
        sign(exp=now + 700),
    ]

    assert connect(sign()).get("/app").json()["slug"] == "drafthand"
    assert {connect(token).get("/app").status_code for token in wrong} == {401}


def test_a_jwt_and_a_token_cannot_stand_in_for_each_other(app, connect, mint, repo):
    assert app.get(f"/repos/{repo.full_name}/pulls").status_code == 401
    assert app.get("/users/drafthand[bot]").status_code == 401
    assert connect(mint()).get("/app").status_code == 401


def test_repositories_beyond_a_token_look_absent(site, connect, mint, repo):
    sibling = site.create_repository(f"{repo.record.owner}/sibling", {})
    foreign = site.create_repository("rival/slipway", {})

    def statuses(token):
        paths = [f"/repos/{each.full_name}/pulls" for each in (repo, sibling, foreign)]
        return [connect(token).get(path).status_code for path in paths]

    assert statuses(mint()) == [200, 200, 404]
    assert statuses(mint(repositories=["slipway"])) == [200, 404, 404]


def test_a_token_cannot_be_wider_than_its_installation(app, repo):
    path = f"/app/installations/{repo.installation_id}/access_tokens"

    assert app.post(path, json={"permissions": {"workflows": "write"}}).status_code == 422
    assert app.post(path, json={"repository_ids": [1]}).status_code == 422


def test_permission_on_issues_does_not_cover_pull_requests(api_with, mint, repo, pr):
    issue = repo.open_issue("An idea")
    api = api_with(mint(permissions={"issues": "write"}))

    assert api.post(f"/issues/{issue.number}/comments", json={"body": "Hi"}).status_code == 201
    assert api.post(f"/issues/{pr.number}/comments", json={"body": "Hi"}).status_code == 403


def test_roles_are_reported_as_the_older_permissions(api, repo):
    repo.set_role("maintainer", "maintain")
    repo.set_role("ghost", None)
    logins = ["lead", "maintainer", "stranger", "ghost"]

    answers = [api.get(f"/collaborators/{login}/permission").json() for login in logins]

    assert [answer.get("permission") for answer in answers] == ["admin", "write", "read", None]


def test_the_actions_token_starts_no_webhooks_and_may_be_read_only(site, api_with, repo, pr):
    sent, hello = len(site.deliveries), {"body": "Hello"}

    api_with(repo.actions_token()).post("/issues/1/comments", json=hello)
    refused = api_with(repo.actions_token(read_only=True)).post("/issues/1/comments", json=hello)

    assert [comment.author for comment in pr.comments] == ["github-actions[bot]"]
    assert len(site.deliveries) == sent
    assert refused.status_code == 403


def test_a_manifest_needs_a_public_hook_and_its_code_works_once(tmp_path):
    with Sandbox(tmp_path) as sandbox, httpx.Client(base_url=sandbox.url, verify=False) as browser:

        def register(hook):
            manifest = {
                "name": "Acme Drafthand",
                "url": "https://example.org",
                "redirect_url": "http://127.0.0.1/done",
                "hook_attributes": {"url": hook},
            }
            form = {"manifest": json.dumps(manifest)}
            return browser.post("/organizations/acme/settings/apps/new?state=s", data=form)

        assert register("http://127.0.0.1/webhook").status_code == 422
        back = httpx.URL(register("https://example.org/webhook").headers["Location"]).params
        conversion = f"/api/v3/app-manifests/{back['code']}/conversions"
        created = browser.post(conversion).json()

        assert back["state"] == "s"
        assert (created["slug"], created["owner"]["login"]) == ("acme-drafthand", "acme")
        assert created["pem"] == sandbox.environment()["DRAFTHAND_PRIVATE_KEY"]
        assert browser.post(conversion).status_code == 404
