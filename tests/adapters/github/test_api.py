"""Faults between us and GitHub."""

import asyncio
import time

import httpx
import pytest
from httpx import Response

from bot.adapters.github import api as api_module
from bot.adapters.github.api import GitHubError
from bot.adapters.github.app import App, Bot
from bot.adapters.github.checks import Check, publish_check
from bot.adapters.github.models import Repository
from bot.adapters.github.remote import Remote, marker
from bot.sandbox.github.auth import App as Registration

MARK = marker("reply", 1)
COMMENTS = "/repos/acme/shed/issues/1/comments"


@pytest.fixture
def remote(api):
    repository = Repository(
        id=1, full_name="acme/shed", clone_url="", html_url="", default_branch="main"
    )
    return Remote(api, repository, Bot("drafthand[bot]", 1), resumed=False)


def comment(id, login):
    return {"id": id, "node_id": "", "html_url": "", "body": MARK, "user": {"login": login}}


@pytest.mark.parametrize("loss", [Response(502), httpx.ReadTimeout(""), httpx.ReadError("")])
async def test_a_write_whose_answer_was_lost_is_found_on_a_later_page(github, remote, loss):
    post = github.post(COMMENTS).mock(side_effect=[loss])
    github.get(COMMENTS, params={"page": 2}).respond(json=[comment(2, "drafthand[bot]")])
    more = {"Link": f'<{COMMENTS}?page=2>; rel="next"'}
    github.get(COMMENTS).respond(json=[comment(1, "stranger")], headers=more)

    assert (await remote.comment(1, MARK, "Hello")).id == 2
    assert post.call_count == 1


async def test_a_write_that_never_took_effect_is_made_again(github, remote):
    github.post(COMMENTS).mock(side_effect=[Response(503), Response(201, json=comment(3, "us"))])
    github.get(COMMENTS).respond(json=[])

    assert (await remote.comment(1, MARK, "Hello")).id == 3


async def test_a_check_whose_answer_was_lost_is_not_published_again(github, remote):
    post = github.post("/repos/acme/shed/check-runs").respond(502)
    run = {"app": {"slug": "drafthand"}, "conclusion": "success", "output": {"summary": "Fine"}}
    github.get("/repos/acme/shed/commits/abc/check-runs").respond(json={"check_runs": [run]})

    await publish_check(remote, 1, "abc", Check("success", "Valid", "Fine"))

    assert post.call_count == 1


@pytest.mark.parametrize(
    ("status", "body", "headers", "seconds"),
    [
        (403, {}, {"retry-after": "7"}, 7),
        (403, {}, {"x-ratelimit-remaining": "0"}, 900),
        (403, {"message": "You have exceeded a secondary rate limit"}, {}, 60),
        (429, {}, {}, 60),
        (200, {"errors": [{"type": "RATE_LIMITED"}]}, {}, 900),
    ],
)
async def test_each_kind_of_rate_limit_is_waited_out(
    github, api, waits, status, body, headers, seconds
):
    reset = {"x-ratelimit-reset": str(int(time.time()) + 900)}
    limited = Response(status, json=body, headers=headers | reset)
    github.post("/graphql").mock(side_effect=[limited, Response(200, json={"data": "fine"})])

    assert await api.graphql("query") == "fine"
    assert sum(waits) == pytest.approx(seconds, abs=5)


async def test_a_limit_holds_back_its_whole_installation_and_no_other(github, connection, waits):
    app = App(connection, "1", Registration({}).pem)
    mint = github.post(path__regex="access_tokens").respond(201, json={"token": "narrow"})
    github.get("/anything").respond(json={})
    app.api_for(1, 10).allowance.suspend(30)

    await app.api_for(2, 20).get("/anything")
    assert not waits
    await app.api_for(1, 11).get("/anything")
    assert waits == [pytest.approx(30)]
    assert mint.calls.last.request.content == b'{"repository_ids":[11]}'


async def test_an_expired_token_is_replaced(github, api):
    route = github.get("/anything").mock(side_effect=[Response(401), Response(200, json={})])

    await api.get("/anything")

    assert route.calls.last.request.headers["authorization"] == "Bearer token-2"


async def test_a_refusal_is_final_and_gives_githubs_reason(github, api):
    route = github.get("/anything").respond(403, json={"message": "Not accessible"})

    with pytest.raises(GitHubError, match="403: Not accessible") as error:
        await api.get("/anything")

    assert (route.call_count, error.value.may_pass) == (1, False)


async def test_an_outage_is_waited_out_for_as_long_as_the_patience_lasts(
    github, connection, api, waits
):
    github.get("/anything").respond(503)
    connection.patience = 600

    with pytest.raises(GitHubError) as error:
        await api.get("/anything")

    assert error.value.may_pass
    assert 600 <= sum(waits) <= 620


async def test_an_answer_that_never_ends_meets_a_deadline(github, api, monkeypatch):
    monkeypatch.setattr(api_module, "_DEADLINE_SECONDS", 0.01)

    async def endless(request):
        await asyncio.Event().wait()

    github.get("/anything").mock(side_effect=endless)

    with pytest.raises(GitHubError, match="no answer came"):
        await api.get("/anything")
