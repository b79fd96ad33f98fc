"""What a call costs."""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

import genai_prices

# A millionth of a rupiah keeps the cost of one token exact at the usual prices.
RUPIAH_STEP = Decimal("0.000001")


@dataclass(frozen=True)
class Usage:
    """A call's token counts. `tokens_cached` are among `tokens_input`."""

    tokens_input: int = 0
    tokens_cached: int = 0
    tokens_output: int = 0


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens."""

    input: Decimal
    cached_input: Decimal
    output: Decimal

    @property
    def is_free(self) -> bool:
        return not (self.input or self.cached_input or self.output)

    def dollars(self, usage: Usage) -> Decimal:
        fresh = (usage.tokens_input - usage.tokens_cached) * self.input
        cached = usage.tokens_cached * self.cached_input
        return (fresh + cached + usage.tokens_output * self.output) / 1_000_000


@dataclass(frozen=True)
class Listing:
    price: Price | None = None
    context_window: int | None = None


def to_rupiah(dollars: Decimal, usd_idr: Decimal, tax_percent: Decimal) -> Decimal:
    return (dollars * usd_idr * (100 + tax_percent) / 100).quantize(RUPIAH_STEP)


def look_up_listing(model: str, base_url: str) -> Listing:
    """Look a model up in `genai-prices`. Not cached, because some prices change with the hour."""
    # An unknown address is taken to charge what the model's maker does.
    for url in (base_url, None):
        with suppress(LookupError):
            return _look_up(model, url)
    return Listing()


def _look_up(model: str, url: str | None) -> Listing:
    # A thousand tokens, because some models cost more per token on very long prompts.
    fresh, cached, written = (
        genai_prices.calc_price(usage, model, provider_api_url=url)
        for usage in (
            genai_prices.Usage(input_tokens=1000),
            genai_prices.Usage(input_tokens=1000, cache_read_tokens=1000),
            genai_prices.Usage(output_tokens=1000),
        )
    )
    price = Price(*(quote.total_price * 1000 for quote in (fresh, cached, written)))
    # The list also holds models whose price nobody has filled in.
    is_known = bool(price.input and price.output) or model.endswith(":free")
    return Listing(price if is_known else None, fresh.model.context_window)
