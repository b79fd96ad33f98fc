from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from django.conf import settings
from genai_prices import Usage, calc_price


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens."""

    input: Decimal
    cached_input: Decimal
    output: Decimal

    def dollars(self, tokens_input: int, tokens_cached: int, tokens_output: int) -> Decimal:
        """`tokens_cached` are among `tokens_input`."""
        fresh = (tokens_input - tokens_cached) * self.input
        return (fresh + tokens_cached * self.cached_input + tokens_output * self.output) / 1_000_000


def price_of(model: str) -> Price | None:
    if stated := settings.PANDU_MODEL_PRICE:
        return Price(input=stated[0], cached_input=stated[0], output=stated[1])
    return _listed_price(model)


@cache
def _listed_price(model: str) -> Price | None:
    # A thousand tokens, because some models cost more per token on very long prompts.
    def per_million(usage: Usage) -> Decimal:
        return calc_price(usage, model).total_price * 1000

    try:
        return Price(
            input=per_million(Usage(input_tokens=1000)),
            cached_input=per_million(Usage(input_tokens=1000, cache_read_tokens=1000)),
            output=per_million(Usage(output_tokens=1000)),
        )
    except LookupError:
        return None
