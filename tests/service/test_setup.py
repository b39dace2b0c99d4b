"""The set-up page, from its link to the stored credentials."""

import json
import re
from html import unescape

import httpx
import pytest

from bot.adapters.github.registration import website_of
from bot.engine.refusal import Refusal
from bot.sandbox.github.faults import error_before
from bot.sandbox.github.git import Git
from bot.sandbox.world import Sandbox
from bot.service.settings import ServiceSettings, SiteSettings
from bot.service.setup.manifest import manifest_for, read_address, read_manifest
from bot.service.setup.page import SetupPage
from tests.browser import browser_page
from tests.cli.variables import NO_APP, only

ADDRESS = "https://drafthand.example.org"


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    """Its own, since registering changes the sandbox's one App."""
    with Sandbox(tmp_path_factory.mktemp("setup")) as sandbox:
        yield sandbox


class Visitor:
    def __init__(self, settings):
        self.settings = settings
        self.registrations = []
        self.page = SetupPage(settings, lambda: self.registrations.append(True))
        transport = httpx.ASGITransport(self.page.app)
        self.http = httpx.AsyncClient(transport=transport, base_url="http://localhost:3000")

    async def review(self, address=ADDRESS, organisation="", origin=""):
        fields = {"token": self.page.token, "address": address, "organisation": organisation}
        return await self.http.get(f"{origin}/setup/review", params=fields)

    async def register(self, **answers):
        """Press the buttons here and on GitHub, and return the address that leads back."""
        destination, manifest = form_in(await self.review(**answers))
        async with httpx.AsyncClient(verify=False) as github:
            posted = await github.post(destination, data={"manifest": json.dumps(manifest)})
        return posted.headers["location"]


def form_in(page):
    destination, manifest = re.search(r'action="(.*?)".*value="(.*?)"', page.text, re.S).groups()
    return unescape(destination), json.loads(unescape(manifest))


@pytest.fixture
def visitor(sandbox, tmp_path):
    with only({}):
        yield Visitor(SiteSettings(data_dir=tmp_path, github_api_url=sandbox.github.api_url))


async def test_an_organisation_gets_a_private_app_as_app_yml_describes(visitor, sandbox):
    destination, manifest = form_in(await visitor.review(organisation=" @acme"))

    assert destination.startswith(f"{sandbox.url}/organizations/acme/settings/apps/new?state=")
    assert manifest["public"] is False
    assert manifest["default_permissions"] == read_manifest()["default_permissions"]
    assert manifest["hook_attributes"] == {"url": f"{ADDRESS}/webhook"}
    assert visitor.page.token not in destination + json.dumps(manifest)


async def test_the_credentials_are_stored_for_their_owner_and_installing_is_next(visitor, sandbox):
    done = await visitor.http.get(await visitor.register())

    assert done.headers["location"] == f"{sandbox.url}/apps/drafthand/installations/new"
    assert visitor.registrations == [True]
    assert visitor.settings.credentials_file.stat().st_mode & 0o777 == 0o600
    stored = ServiceSettings(data_dir=visitor.settings.data_dir)
    assert stored.webhook_secret.get_secret_value() == sandbox.github.app.webhook_secret
    assert (stored.app_id, stored.github_api_url) == ("4242", sandbox.github.api_url)


async def test_a_data_folder_in_a_checkout_offers_git_no_credentials(visitor):
    await visitor.http.get(await visitor.register())
    git = Git(visitor.settings.data_dir)
    git.run("init")

    assert git.run("ls-files", "--others", "--exclude-standard").split() == [".gitignore"]


async def test_the_environment_wins_over_what_was_stored(visitor):
    await visitor.http.get(await visitor.register())

    with only({"DRAFTHAND_DATA_DIR": visitor.settings.data_dir, "DRAFTHAND_WEBHOOK_SECRET": "new"}):
        settings = ServiceSettings()

    assert (settings.app_id, settings.webhook_secret.get_secret_value()) == ("4242", "new")


@pytest.mark.parametrize("path", ["/setup", "/setup/review"])
@pytest.mark.parametrize("query", ["", "token=", "token=guess", "token=é"])
async def test_the_pages_need_the_printed_token(visitor, path, query):
    page = await visitor.http.get(f"{path}?{query}&address={ADDRESS}")

    assert page.status_code == 403
    assert "<form" not in page.text


async def test_a_code_that_another_visit_earned_is_not_redeemed(visitor):
    back = httpx.URL(await visitor.register()).copy_set_param("state", "another")

    assert (await visitor.http.get(back)).status_code == 403
    assert not visitor.settings.credentials_file.exists()


async def test_a_failed_exchange_is_tried_again_by_reloading(visitor, sandbox):
    back = await visitor.register()
    sandbox.faults.once(error_before, at="conversions")

    assert "GitHub answered 503" in (await visitor.http.get(back)).text
    assert not visitor.registrations
    assert (await visitor.http.get(back)).status_code == 303


async def test_a_delivery_before_set_up_fails_so_that_it_can_be_sent_again(visitor):
    assert (await visitor.http.post("/webhook")).status_code == 503


async def test_a_mistake_is_named_and_what_was_typed_stays_text(visitor):
    page = await visitor.review(organisation='"><b>Acme Tools')

    assert page.status_code == 422
    assert "such as acme-tools" in page.text
    assert f'value="{ADDRESS}"' in page.text
    assert "<b>" not in page.text


async def test_behind_a_proxy_the_address_is_offered_and_github_returns_by_https(visitor):
    origin = ADDRESS.replace("https", "http")

    form = await visitor.http.get(f"{origin}/setup?token={visitor.page.token}")
    _, manifest = form_in(await visitor.review(origin=origin))

    assert f'value="{ADDRESS}"' in form.text
    assert manifest["redirect_url"] == f"{ADDRESS}/setup/done"


@pytest.mark.parametrize("typed", ["Drafthand.example.org", f" {ADDRESS}/ ", f"{ADDRESS}/webhook/"])
def test_an_address_is_read_as_people_paste_it(typed):
    assert read_address(typed, "https://github.com") == ADDRESS


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("localhost:3000", "cannot reach localhost"),
        ("http://[::1]:3000", "cannot reach"),
        ("http://192.168.1.20:3000", "cannot reach 192.168.1.20"),
        ("", "Give a web address"),
        ("ftp://drafthand.example.org", "Give a web address"),
        (f"{ADDRESS}/setup?token=abc", "without the part"),
    ],
)
def test_an_address_that_github_could_not_use_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        read_address(typed, "https://github.com")


def test_an_enterprise_server_may_share_a_private_network():
    assert read_address("http://10.0.0.5", "https://github.example.org") == "http://10.0.0.5"


def test_a_long_organisation_still_gives_a_name_that_github_takes():
    assert len(manifest_for(ADDRESS, "a" * 39, ADDRESS)["name"]) == 34


@pytest.mark.parametrize(
    ("api", "website"),
    [
        ("https://api.github.com", "https://github.com"),
        ("https://api.acme.ghe.com", "https://acme.ghe.com"),
        ("https://api.example.org/api/v3", "https://api.example.org"),
    ],
)
def test_each_kind_of_github_has_its_website_found(api, website):
    assert website_of(api) == website


@pytest.mark.tier2
def test_a_browser_goes_from_the_printed_link_to_an_app_that_answers(tmp_path):
    with Sandbox(tmp_path) as sandbox:
        service = sandbox.start_service(**NO_APP)
        [link] = re.findall(r"http\S+token=\S+", service.log)
        with browser_page() as page:
            page.goto(link)
            assert "cloudflared tunnel" in page.inner_text("main")
            page.get_by_label("Public address").fill("localhost:3000")
            page.get_by_label("Organisation").fill("acme")
            page.get_by_role("button", name="Continue").click()
            assert "cannot reach localhost" in page.get_by_role("alert").inner_text()

            page.get_by_label("Public address").fill("drafthand.example.org")
            page.get_by_role("button", name="Continue").click()
            page.get_by_text("Pull requests: write").wait_for()
            page.get_by_role("button", name="Register on GitHub").click()
            page.get_by_role("heading", name="Install Drafthand acme").wait_for()

            service.wait_until_serving()
            assert page.goto(link).status == 404

        pr = sandbox.create_repository("acme/toolshed").open_pull_request({"notes.txt": "To do\n"})
        pr.comment("/drafthand help")

    assert "PRIVATE KEY" not in service.log
    app = sandbox.github.app
    assert (app.owner, app.webhook_url) == ("acme", f"{ADDRESS}/webhook")
    assert [comment.author for comment in pr.bot_comments] == ["drafthand-acme[bot]"]
