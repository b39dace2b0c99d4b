"""The sandbox as a page, and the demo's model behind it."""

import os
import re
import subprocess
import sys

import httpx
import pytest
from starlette.testclient import TestClient

from bot.sandbox.demo import script
from bot.sandbox.web.markdown import to_html
from bot.sandbox.web.site import Site
from tests.browser import browser_page

OWN_PAGE = {"Origin": "http://testserver"}


@pytest.fixture
def visitor(sandbox, repo, pr):
    site = Site(repo, "specifications", "A notice.", sandbox.busy)
    return TestClient(site.application, base_url=f"http://testserver/{repo.full_name}")


def test_a_command_that_the_script_lacks_is_noted_and_the_model_says_why(
    sandbox, pr, visitor, model
):
    model.fallback = script.answer
    form = {"do": "comment", "text": "/drafthand generate brief lend “ladders” too"}

    visitor.post("/pull/1", data=form, headers=OWN_PAGE)
    sandbox.settle()

    assert "lend “ladders” too" in pr.read("specifications/questions.yaml")
    page = visitor.get("/pull/1").text
    assert "The demo's model is scripted" in page
    for address in set(re.findall(rf'href="{sandbox.url}([^"#]+)', page)):
        assert visitor.get(f"http://testserver{address}").status_code == 200, address


def test_other_sites_can_neither_post_nor_read(sandbox, pr, visitor):
    for headers in ({}, {"Origin": "null"}, {"Origin": "http://testserver:81"}):
        answer = visitor.post("/pull/1", data={"do": "merge"}, headers=headers)
        assert answer.status_code == 403
    assert not pr.merged
    with httpx.Client(verify=False, trust_env=False) as http:
        assert http.get(sandbox.url, headers={"Host": "example.org"}).status_code == 400


def test_mistakes_get_a_page_that_says_so(visitor):
    blank = visitor.post("/pull/1", data={"do": "comment", "text": " "}, headers=OWN_PAGE)

    assert "cannot be blank" in blank.text
    for address in ("/pull/9", "/commit/--all", "/commit/0000000", "/blob/HEAD/nothing.md"):
        assert visitor.get(address).status_code == 404


def test_only_plain_tags_pass_from_markdown():
    text = '<!-- mark --><details><summary>More</summary>\n\n<script>a</script> <a href="x">b</a>'

    assert re.findall(r"<([!\w]+)", to_html(text)) == ["details", "summary"]


@pytest.fixture
def address(tmp_path, request):
    """Where a running `drafthand demo --web` says to go."""
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(request.config.rootpath)}
    command = [sys.executable, "-m", "bot.cli", "demo", "--web", "--folder", "left"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            yield next(line.split()[1] for line in demo.stdout if line.startswith("Open "))
        finally:
            demo.terminate()
            demo.communicate()
    assert demo.returncode == 0
    assert "within 5 minutes" in (tmp_path / "left/specifications/requirements.yaml").read_text()


@pytest.mark.tier2
def test_in_a_browser_a_concern_is_fixed_resolved_and_merged(address):
    with browser_page() as page:
        page.set_default_timeout(90_000)
        page.goto(address)
        concern = page.locator("section .thread", has_text="Told quickly")
        concern.wait_for()
        page.locator("#busy").wait_for(state="detached")

        concern.get_by_label("Reply").fill("/drafthand fix")
        concern.get_by_role("button", name="Reply").click()
        concern.get_by_text("resolved by drafthand[bot]").wait_for()
        page.locator("#busy").wait_for(state="detached")
        assert "The changed files are valid" in page.locator("#check").inner_text()
        assert page.locator(".file .thread").count() == 3

        page.get_by_role("button", name="Merge").click()
        page.locator("#state", has_text="merged").wait_for()
        page.get_by_role("link", name="Accepted specification").click()
        assert "Pilot at one site" in page.locator("figure svg").text_content()
