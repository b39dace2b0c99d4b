import pytest

from bot.adapters.model.prices import cost
from bot.engine.model import Usage


@pytest.mark.parametrize(
    ("usage", "dollars"),
    [
        (Usage(input_tokens=1_000_000), 2),
        (Usage(output_tokens=1_000_000), 10),
        (Usage(cache_write_tokens=1_000_000), 2.5),
        (Usage(cache_read_tokens=1_000_000), 0.2),
        (Usage(searches=1000), 10),
    ],
)
def test_each_kind_of_usage_has_its_price_on_any_platform(usage, dollars):
    assert cost("eu.anthropic.claude-sonnet-5-6", usage) == pytest.approx(dollars)


def test_an_unknown_model_has_no_cost_rather_than_a_wrong_one():
    assert cost("claude-sonnet-9", Usage(input_tokens=1000)) is None
