"""The limits and races of `export issues`, in this process so that no pause is waited for."""

import asyncio
from datetime import date
from types import SimpleNamespace

import pytest

from bot.adapters.git.clone import Clone
from bot.adapters.github import issues
from bot.adapters.github.api import Api, Connection
from bot.adapters.github.app import Bot
from bot.adapters.github.models import Repository
from bot.adapters.github.remote import Remote
from bot.adapters.github.tokens import Token
from bot.commands.conversation import Conversation
from bot.commands.export_issues import export_issues
from bot.commands.host import Host
from bot.conversation.desk import Desk
from bot.conversation.journal import Journal
from bot.sandbox.github import faults, payloads
from bot.views.markdown import render
from bot.views.place import Place
from tests import samples
from tests.samples import TOOLSHED
from tests.script import REQUIREMENTS


@pytest.fixture
def repo(new_repo):
    return new_repo(TOOLSHED)


@pytest.fixture
async def export(repo, sandbox, tmp_path):
    connection = Connection(sandbox.github.api_url)
    api = Api(connection, Token.fixed(repo.actions_token()))
    repository = Repository.model_validate(payloads.repository(repo.record))
    remote = Remote(api, repository, Bot("github-actions[bot]", 1), resumed=False)
    desk = Desk(
        remote, Clone(tmp_path, repo.clone_url, api.token), Journal(), None, 0, "/drafthand"
    )
    branch, config = await desk.open(None, "1")
    host = Host("1", date.today(), config, branch, None, print, Conversation(remote, None))
    yield lambda: export_issues(host, ["pilot"])
    await connection.close()


def states(outcome):
    return [row.state for row in outcome.issues]


async def test_it_paces_itself_stops_at_the_hourly_limit_and_carries_on_later(
    export, repo, monkeypatch
):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(issues, "asyncio", SimpleNamespace(sleep=sleep, Lock=asyncio.Lock))
    monkeypatch.setattr(issues, "_WRITES_WITHOUT_PAUSE", 1)
    monkeypatch.setattr(issues, "_WRITES_AN_HOUR", 2)

    first, too_soon = await export(), await export()
    for issue in repo.issues:
        issue.record.created_at = "2020-01-01T00:00:00Z"
    later = await export()

    assert pauses == [1]
    assert states(first) == ["opened", "opened", "waiting"]
    assert states(too_soon) == ["unchanged", "unchanged", "waiting"]
    assert states(later) == ["unchanged", "unchanged", "opened"]
    assert "export issues release-pilot` again in an hour" in render(first, Place("/drafthand"))


async def test_two_exports_at_once_open_each_issue_once(export, repo):
    await asyncio.gather(export(), export())

    assert len(repo.issues) == 3


async def test_an_issue_that_cannot_be_rewritten_safely_is_left_and_named(export, repo, sandbox):
    await export()
    edited, unmarked, full = repo.issues
    unmarked.edit(unmarked.body.partition("<!-- drafthand end")[0])
    full.edit(full.body.ljust(65_536, "x"))
    repo.push({REQUIREMENTS: samples.REQUIREMENTS.replace("statement: ", "statement: Now ")})
    meanwhile = faults.before(lambda: edited.edit(edited.body + "\nJust in"))
    sandbox.faults.once(meanwhile, at=f"GET .*/issues/{edited.number}$")

    outcome = await export()

    assert states(outcome) == ["skipped"] * 3
    assert not any("Now " in issue.body for issue in repo.issues)
    for reason in "during the export", "was removed", "65,536":
        assert reason in render(outcome, Place("/drafthand"))


async def test_what_a_person_types_in_our_section_is_never_lost(export, repo):
    await export()
    _, locker, _ = repo.issues
    note = "Ask the steward:\n\n    which lock?"
    typed = locker.body.replace("**Acceptance", f"{note}\n\n**Acceptance")
    locker.edit(typed := typed.replace("opens nothing.", "opens nothing. Tested."))

    assert states(await export()) == ["unchanged"] * 3
    assert locker.body == typed

    repo.push({REQUIREMENTS: samples.REQUIREMENTS.replace("with a code", "with a PIN")})
    outcome = await export()

    ours, _, below = locker.body.partition("**Moved out of the section above**\n\n")
    assert "with a PIN" in ours
    assert "with a code" not in locker.body
    assert below.startswith(f"{note}\n\n- [ ] When the reservation has ended")
    assert "opens nothing. Tested." in below
    assert "now below it" in outcome.issues[1].note
    assert states(await export()) == ["unchanged"] * 3


async def test_if_history_was_rewritten_the_old_words_are_kept_in_case_they_are_a_persons(
    export, repo
):
    commit = (await export()).commit
    _, locker, _ = repo.issues
    locker.edit(locker.body.replace(commit, "1" * 40))
    repo.push({REQUIREMENTS: samples.REQUIREMENTS.replace("with a code", "with a PIN")})

    await export()

    assert "with a code" in locker.body.partition("Moved out")[2]
