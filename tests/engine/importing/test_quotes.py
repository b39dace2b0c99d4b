"""A quotation may differ from its passage in layout, and in nothing else."""

import pytest

from bot.engine.importing.quotes import Quotable
from tests.engine.importing.documents import PRD, RENEWAL


@pytest.mark.parametrize(
    ("document", "quote", "lines"),
    [
        (PRD, RENEWAL, [7, 8]),
        (PRD.replace("\n", "\r\n"), RENEWAL, [7, 8]),
        (PRD, "a borrower can *renew* a loan\nonce", [7]),
        (PRD, "Dark mode", [10]),
        (
            "> It _keeps_ the [rota](rota.md)\n> that\u2019s due.",
            "It keeps the rota that's due.",
            [1, 2],
        ),
        ("We need:\n* one saw\n* two drills", "We need: - one saw - two drills", [1, 2, 3]),
        ("会員は工具を\n**予約**できる。", "会員は工具を予約できる。", [1, 2]),
    ],
)
def test_wrapping_and_emphasis_do_not_matter(document, quote, lines):
    assert list(Quotable(document).find(quote)) == lines


@pytest.mark.parametrize(
    "quote",
    [
        "",
        "**",
        "a loan",
        "A borrower can renew a loan twice",
        "A borrower can renew … for the tool.",
        "able to delete a loan within 50 days.",
        "unable to delete a loan within 5",
    ],
)
def test_an_invented_cut_or_trivial_quotation_is_not_found(quote):
    assert not Quotable(PRD).find(quote)
