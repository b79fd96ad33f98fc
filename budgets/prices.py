"""What a call costs."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

# A millionth of a rupiah keeps the cost of one token exact at the usual prices.
RUPIAH_STEP = Decimal("0.000001")
# Times the input price, where nobody has said what writing to the cache costs.
CACHE_WRITE_FACTOR = Decimal("1.25")
# As in "deepseek-r1:8b", which is not the model that its maker sells as "deepseek-r1".
OLLAMA_TAG = re.compile(r":(?:latest|cloud|e?[\d.x]+[bm])(?:-[\w.-]+)?$", re.IGNORECASE)

# Gemini's prefix, and the suffixes with which OpenRouter picks among one model's servers.
_NOT_THE_NAME = re.compile(r"^models/|:(?:nitro|floor|exacto)$")


@dataclass(frozen=True)
class Usage:
    """A call's token counts. Cache reads and writes are among `tokens_input`."""

    tokens_input: int = 0
    tokens_cached: int = 0
    tokens_output: int = 0
    tokens_cache_write: int = 0


@dataclass(frozen=True)
class Price:
    """Dollars per million tokens."""

    input: Decimal
    cached_input: Decimal
    output: Decimal
    # None if it costs the same as other input.
    cache_write: Decimal | None = None

    @property
    def is_free(self) -> bool:
        return not (self.input or self.cached_input or self.output or self.cache_write)

    def dollars(self, usage: Usage) -> Decimal:
        fresh = usage.tokens_input - usage.tokens_cached - usage.tokens_cache_write
        per_write = self.input if self.cache_write is None else self.cache_write
        cache = usage.tokens_cached * self.cached_input + usage.tokens_cache_write * per_write
        return (fresh * self.input + cache + usage.tokens_output * self.output) / 1_000_000

    def dearest(self, tokens_input: int, tokens_output: int) -> Usage:
        """The usage of this size that costs most, for when the cache's part in it is unknown."""
        splits = ((0, 0), (tokens_input, 0), (0, tokens_input))
        usages = (Usage(tokens_input, read, tokens_output, written) for read, written in splits)
        return max(usages, key=self.dollars)


FREE = Price(Decimal(0), Decimal(0), Decimal(0))


@dataclass(frozen=True)
class Listing:
    price: Price | None = None
    context_window: int | None = None


def to_rupiah(dollars: Decimal, usd_idr: Decimal, tax_percent: Decimal) -> Decimal:
    return (dollars * usd_idr * (100 + tax_percent) / 100).quantize(RUPIAH_STEP)


def stated_price(
    per_input: Decimal,
    per_output: Decimal,
    cached: Decimal | None = None,
    cache_write: Decimal | None = None,
) -> Price:
    """A price with what is left out filled in, on the safe side."""
    cache_write = per_input * CACHE_WRITE_FACTOR if cache_write is None else cache_write
    return Price(per_input, per_input if cached is None else cached, per_output, cache_write)


def look_up_listing(model: str, base_url: str) -> Listing:
    """Look a model up in `genai-prices`. Not cached, because some prices change with the hour."""
    if OLLAMA_TAG.search(model):
        return Listing()
    name = _NOT_THE_NAME.sub("", model)
    # An unknown address is taken to charge what the maker does, or OpenRouter for its own names.
    sellers = [(base_url, None), (None, None), *[(None, "openrouter")] * ("/" in name)]
    for url, seller in sellers:
        with suppress(LookupError):
            return _look_up(name, url, seller)
    return Listing()


def _look_up(model: str, url: str | None, seller: str | None) -> Listing:
    import genai_prices  # slow to load, and most commands price nothing

    def quote(**tokens: int) -> genai_prices.types.PriceCalculation:
        usage = genai_prices.Usage(**tokens)
        if seller:
            return genai_prices.calc_price(usage, model, provider_id=seller)
        return genai_prices.calc_price(usage, model, provider_api_url=url)

    # A thousand tokens, because some models cost more per token on very long prompts.
    quotes = (
        quote(input_tokens=1000),
        quote(output_tokens=1000),
        quote(input_tokens=1000, cache_read_tokens=1000),
        quote(input_tokens=1000, cache_write_tokens=1000),
    )
    fresh, output, cached, write = (one.total_price * 1000 for one in quotes)
    price = stated_price(fresh, output, cached, write if write > fresh else None)
    # The list also holds models whose price nobody has filled in.
    is_known = bool(fresh and output) or model.endswith(":free")
    return Listing(price if is_known else None, quotes[0].model.context_window)
