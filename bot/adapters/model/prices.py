"""What a call costs at Anthropic's list prices of January 2027."""

from bot.engine.model import Usage

# US dollars per million input and output tokens.
PRICES = {
    "claude-haiku-5-5": (0.10, 0.50),
    "claude-sonnet-5-6": (2.0, 10.0),
    "claude-opus-5-6": (4.0, 20.0),
    "claude-fable-5-2": (8.0, 40.0),
}
CACHE_WRITE_RATE = 1.25
CACHE_READ_RATE = 0.1  # some models charge half this
SEARCH_PRICE = 0.01


def cost(model: str, usage: Usage) -> float | None:
    """None for a model with no known price. Cloud platforms add to a name, as in `us.anthropic.`"""
    for name, (input_price, output_price) in PRICES.items():
        if name in model:
            read = (
                usage.input_tokens
                + usage.cache_write_tokens * CACHE_WRITE_RATE
                + usage.cache_read_tokens * CACHE_READ_RATE
            )
            for_tokens = (read * input_price + usage.output_tokens * output_price) / 1_000_000
            return for_tokens + usage.searches * SEARCH_PRICE
    return None
