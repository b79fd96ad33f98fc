"""Blank out what a student quotes or pastes. Ad copy says "kami jual …" too."""

import re

from memory.facts.words import role, words_of

# Fewer words in quotation marks are a name, and fewer after a colon are a value.
LEAST_PASTED_WORDS = 4

_CODE = re.compile(r"```.*?(?:```|\Z)|^[ \t]*>.*?$", re.DOTALL | re.MULTILINE)
_QUOTED = re.compile(r"[\"“][^\"“”]+[\"”]|(?<!\w)['‘][^'‘’\n]+['’](?!\w)|`[^`\n]+`")
_LEAD_END = re.compile(r":(?=\s)|\n|[?.!](?=\s)")
_LAST_SENTENCE = re.compile(r"(?s:.*)[.!\n]\s*(?=\w)")


def blank_pasted(message: str, wants_feedback: bool) -> str:
    """Blank out quoted and pasted text. The length stays the same, so offsets still hold."""
    text = _CODE.sub(lambda code: _blank(code[0]), message)
    text = _QUOTED.sub(lambda quote: _blank(quote[0]) if _is_long(quote[0]) else quote[0], text)
    start = 0
    for end in _LEAD_END.finditer(text):
        lead, rest = text[start : end.end()], text[end.end() :]
        if _introduces_paste(lead, wants_feedback) and _is_long(rest):
            return text[: end.end()] + _blank(rest)
        start = end.end()
    # Nothing was quoted or announced, so the text to look at came before the request.
    if text == message and (before := _LAST_SENTENCE.match(text)):
        request = text[before.end() :]
        if wants_feedback or _introduces_paste(f"{request}\n", wants_feedback):
            return _blank(before[0]) + request
    return text


def _introduces_paste(lead: str, wants_feedback: bool) -> bool:
    words = words_of(lead)
    names_a_text = role("pasted").within(words)
    if lead.endswith(":"):
        return names_a_text or wants_feedback or role("requesting", "reporting").within(words)
    is_presented = role("presenting").within(words)
    return names_a_text and (wants_feedback or (is_presented and lead.endswith("\n")))


def _is_long(text: str) -> bool:
    return len(text.split(maxsplit=LEAST_PASTED_WORDS)) >= LEAST_PASTED_WORDS


def _blank(text: str) -> str:
    return "\n" * len(text)
