"""Symbolic links are followed neither in a commit nor in a checkout."""

import asyncio

import pytest

from bot.adapters.disk import LinkRefusal
from bot.adapters.git.checkout import Checkout
from bot.adapters.git.repository import Git
from bot.adapters.workspace import Proposal


def link(terminal, path, target):
    terminal.write({"elsewhere/brief.yaml": "product: Elsewhere\n"})
    (terminal.path / path).parent.mkdir(exist_ok=True)
    (terminal.path / path).symlink_to(terminal.path / target)
    terminal.commit({})


@pytest.mark.parametrize(
    ("path", "target"),
    [("specifications", "elsewhere"), ("specifications/brief.yaml", "elsewhere/brief.yaml")],
)
async def test_reading_through_a_link_is_refused(terminal, path, target):
    link(terminal, path, target)

    with pytest.raises(LinkRefusal, match=path):
        await Git(terminal.path).specification("HEAD", "specifications")
    with pytest.raises(LinkRefusal, match=path):
        Checkout(terminal.path, "specifications", "1", commits=False)


async def test_writing_through_a_link_is_refused(terminal):
    link(terminal, "specifications/pages", "elsewhere")
    changes = {"specifications/pages/brief.md": b"Page\n"}
    checkout = Checkout(terminal.path, "specifications", "1", commits=False)

    with pytest.raises(LinkRefusal, match="specifications/pages"):
        await checkout.git.commit(["HEAD"], changes, "Write", "bot <bot@example.org>")
    with pytest.raises(LinkRefusal, match="specifications/pages"):
        await checkout.land(lambda _: asyncio.sleep(0, Proposal(None, changes, "Write")))
    assert not terminal.git("status", "--porcelain")
