"""A local provider with the habits of one kind of current model, and its own bill.

The habits come from providers' documentation and other projects' bug reports.
"""

from decimal import Decimal
from enum import StrEnum, auto

from pandu.simulation.pictures import USUAL_RATE, by_patches, by_tiles, picture_sizes
from pandu.simulation.server import (
    Json,
    Model,
    ProviderHandler,
    ProviderServer,
    count_input,
    count_tokens,
)

# It cites and declines, so that a leak shows.
THOUGHT = "Let me weigh this [1]. Perhaps NOT_COVERED. No, it is there. "
HIDDEN_THINKING_TOKENS = 1500
LONG_THINKING_TOKENS = 3000


class Mode(StrEnum):
    TOOLS_WITHOUT_THINKING = auto()
    NO_TOOLS = auto()
    CACHE_WRITES = auto()
    HIDDEN_THINKING = auto()
    LONG_THINKING = auto()
    NO_TEMPERATURE = auto()
    AZURE = auto()
    REASONING_CONTENT = auto()
    REASONING_DETAILS = auto()
    THINK_TAGS = auto()
    CLOSING_TAG_ONLY = auto()
    RATE_LIMIT_IN_STREAM = auto()
    OLLAMA = auto()
    DEAR_TILES = auto()
    FINE_PATCHES = auto()
    TEXT_ONLY = auto()
    NO_PICTURE_ENDPOINT = auto()
    NO_PROJECTOR = auto()
    WRONG_KEY = auto()
    NO_CREDIT = auto()


_AS_OPENAI = (Mode.TOOLS_WITHOUT_THINKING, Mode.NO_TOOLS, Mode.HIDDEN_THINKING, Mode.AZURE)
_EFFORTS = {Mode.NO_TOOLS: ("low", "high"), Mode.HIDDEN_THINKING: ("minimal", "low", "high")}
_THINKING = {Mode.HIDDEN_THINKING: HIDDEN_THINKING_TOKENS, Mode.LONG_THINKING: LONG_THINKING_TOKENS}
_REASONING: dict[Mode, Json] = {
    Mode.REASONING_CONTENT: {"reasoning_content": THOUGHT},
    Mode.REASONING_DETAILS: {
        "reasoning_details": [{"type": "reasoning.encrypted", "data": "c2ln"}]
    },
}
_OPENINGS = {Mode.THINK_TAGS: "<think>\n", Mode.CLOSING_TAG_ONLY: ""}
_PICTURE_RATES = {Mode.DEAR_TILES: by_tiles(2833, 5667), Mode.FINE_PATCHES: by_patches(16)}
_PICTURE_REFUSALS = {
    Mode.TEXT_ONLY: (400, "messages[1].content must be a string"),
    Mode.NO_PICTURE_ENDPOINT: (404, "No endpoints found that support image input"),
    Mode.NO_PROJECTOR: (500, "image input is not supported"),
}


class ModeProvider(ProviderServer):
    def __init__(self, model: Model, mode: Mode) -> None:
        super().__init__(model)
        self.mode = mode
        self.picture_rate = _PICTURE_RATES.get(mode, USUAL_RATE)
        self.requests: list[Json] = []

    def dollars(self, per_input: Decimal, per_output: Decimal) -> Decimal:
        """The bill so far, at these prices for a million tokens."""
        per_input *= Decimal("1.25") if self.mode is Mode.CACHE_WRITES else 1
        totals = self.totals
        return (totals.tokens_input * per_input + totals.tokens_output * per_output) / 1_000_000

    def respond(self, exchange: ProviderHandler) -> None:
        self.requests.append(exchange.body)
        if error := self._option_error(exchange.body) or self._other_error(exchange.body):
            exchange.refuse(400, error)
            return
        if self.mode in _PICTURE_REFUSALS and any(picture_sizes(exchange.body)):
            status, text = _PICTURE_REFUSALS[self.mode]
            exchange.refuse(status, {"message": text})
            return
        exchange.begin_stream()
        if self.mode is Mode.RATE_LIMIT_IN_STREAM and len(self.requests) == 1:
            exchange.chunk(error={"code": 429, "message": "Provider returned error"})
        else:
            self._reply(exchange)

    def _option_error(self, body: Json) -> Json | None:
        mode, effort = self.mode, body.get("reasoning_effort")
        if mode in _AS_OPENAI and "max_tokens" in body:
            return _error("Use 'max_completion_tokens' with this model.", "max_tokens")
        if mode in (*_AS_OPENAI, Mode.NO_TEMPERATURE) and "temperature" in body:
            return _error("`temperature` is deprecated for this model.")
        if mode is Mode.AZURE and effort:
            return _error("Unrecognized request argument supplied: reasoning_effort")
        if effort and effort not in (efforts := _EFFORTS.get(mode, (effort,))):
            return _error(f"Supported values are: {', '.join(efforts)}.", "reasoning_effort")
        if "tools" in body and mode is Mode.OLLAMA:
            return _error(f"registry.ollama.ai/library/{body['model']} does not support tools")
        minds_tools = mode is Mode.NO_TOOLS or mode is Mode.TOOLS_WITHOUT_THINKING
        if "tools" in body and minds_tools and effort != "none":
            text = "Function tools with reasoning_effort are not supported here."
            return _error(text, "reasoning_effort")
        return None

    def _other_error(self, body: Json) -> Json | None:
        if self.mode is Mode.WRONG_KEY:
            return {"message": "Bad request.", "details": [{"reason": "API_KEY_INVALID"}]}
        if self.mode is Mode.NO_CREDIT:
            return _error("Your credit balance is too low.")
        rounds = [message for message in body["messages"] if "tool_calls" in message]
        for name, value in _REASONING.get(self.mode, {}).items():
            if any(message.get(name) != value for message in rounds):
                return _error(f"The `{name}` must be passed back.")
        return None

    def _reply(self, exchange: ProviderHandler) -> None:
        body = exchange.body
        limit = body.get("max_completion_tokens") or body["max_tokens"]
        thought, reason = min(_THINKING.get(self.mode, 0), limit), "length"
        if self.mode in _REASONING:
            exchange.delta(_REASONING[self.mode])
            thought = count_tokens(THOUGHT)
        if self.mode in _OPENINGS:
            exchange.text(f"{_OPENINGS[self.mode]}{THOUGHT}</think>\n\n")
        if thought < limit:
            reason = exchange.write(self.model(body))
        sent = count_input(body, self.picture_rate)
        written = thought + count_tokens(exchange.written)
        self.bill(sent, written)
        usage: Json = {"prompt_tokens": sent, "completion_tokens": written}
        usage["completion_tokens_details"] = {"reasoning_tokens": thought}
        if self.mode is Mode.CACHE_WRITES:
            usage["prompt_tokens_details"] = {"cache_write_tokens": sent}
        exchange.finish_stream(reason, usage)


def _error(message: str, param: str | None = None) -> Json:
    return {"message": message, "type": "invalid_request_error", "param": param}
