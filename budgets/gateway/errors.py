"""Read a provider's error, of whatever shape, without the key or the prompt that it may repeat."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from text.clean import clean

MOST_CHARACTERS = 4000
# This many words in a row that the prompt has too are an echo of it.
ECHO_WORDS = 3
# A shorter one is a stand-in for a local server, and may be part of any word.
SHORTEST_KEY = 8

_ECHOES = {"input", "flagged_input", "failed_generation", "request_id"}
_CODES = {"code", "type", "status", "status_code", "reason"}
_MESSAGES = {"", "message", "msg", "error", "detail", "raw", "loc"}
_WORD = re.compile(r"\w+")
_KEY_LIKE = re.compile(r"\S*\*{3}\S*|\bsk-\S+|\b(?=[\w-]*\d)[\w-]{24,}")


class Option(StrEnum):
    LIMIT = "token limit"
    TEMPERATURE = "temperature"
    EFFORT = "reasoning_effort"
    TOOLS = "tools"
    USAGE = "stream_options"
    REASONING = "reasoning_content"


_NAMES = {
    Option.LIMIT: r"max[_ ]?(?:completion|output|new)?[_ ]?tokens",
    Option.TEMPERATURE: r"temperature",
    Option.EFFORT: r"reasoning[_. ]?effort",
    Option.TOOLS: r"(?<![a-z])tool(?:s|_choice)?(?![a-z])|function[_ -]?call|\bfunctions\b",
    Option.USAGE: r"stream_?options|include_usage",
    Option.REASONING: r"reasoning_(?:content|details)|(?:assistant|messages).{0,30}\breasoning\b",
}
# Servers that translate the effort speak of it in their own terms.
_THINKING = re.compile(r"\b(?:reasoning|effort|think)\b|thinking")


@dataclass(frozen=True)
class ProviderError:
    message: str = ""
    # These three are in lower case. `words` is all the text that the error holds.
    param: str = ""
    codes: str = ""
    words: str = ""

    @property
    def options(self) -> list[Option]:
        """The options that it names: the one in `param`, then the others as they come."""
        text = f"{self.param} {self.words}"
        found = ((re.search(pattern, text), option) for option, pattern in _NAMES.items())
        named = [option for _, option in sorted((m.start(), option) for m, option in found if m)]
        is_implied = _THINKING.search(text) and not {Option.EFFORT, Option.REASONING} & {*named}
        return [*named, Option.EFFORT] if is_implied else named


def read_error(error: object, request: Mapping[str, Any], key: str) -> ProviderError:
    """Read the error that `request`, a call's body, was answered with."""
    asked = (message_text(one) for one in request.get("messages", ()) if one["role"] != "system")
    runs = set(_runs(_WORD.findall(" ".join(asked).lower())))
    values = list(_values(error))

    def text_of(names: set[str] | None) -> str:
        text = " ".join(value for name, value in values if names is None or name in names)
        if len(key) >= SHORTEST_KEY:
            text = text.replace(key, "…")
        text = _KEY_LIKE.sub("…", text[:MOST_CHARACTERS])
        return " ".join(_without_echoes(clean(text), runs).split())

    # A model's name may hold any word, such as "vision" or "thinking".
    model = rf"(?<!\w){re.escape(request.get('model', '').lower())}(?!\w)"
    words = re.sub(model, "", text_of(None).lower())
    return ProviderError(
        text_of(_MESSAGES), text_of({"param"}).lower(), text_of(_CODES).lower(), words
    )


def message_text(message: Mapping[str, Any]) -> str:
    """The text of a message in a call's body, without its pictures."""
    content = message["content"]
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


def _values(error: object, name: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if depth > 8 or name in _ECHOES or error is None:
        return
    if isinstance(error, dict):
        for inner, value in error.items():
            yield from _values(value, inner, depth + 1)
    elif isinstance(error, list):
        for value in error:
            yield from _values(value, name, depth + 1)
    else:
        yield name, str(error)


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(ECHO_WORDS)), strict=False)


def _without_echoes(text: str, runs: set[tuple[str, ...]]) -> str:
    words = list(_WORD.finditer(text))
    echoed = {
        words[index + offset].start()
        for index, run in enumerate(_runs([word[0].lower() for word in words]))
        if run in runs
        for offset in range(ECHO_WORDS)
    }
    return _WORD.sub(lambda word: "…" if word.start() in echoed else word[0], text)
