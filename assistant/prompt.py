"""What the model is sent. The unchanging part comes first, for providers' prefix caches."""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby

from django.utils.text import Truncator

from assistant.citations import outside_code, without_marks
from assistant.searching import Found
from budgets.api import Message
from courses.api import Kind, Quote
from memory.models import Turn

NOT_COVERED = "NOT_COVERED"
EARLIER_MESSAGE_CHARACTERS = 600
EARLIER_REPLY_CHARACTERS = 1500

_WEAK = "The search found only weak evidence. Unless it clearly answers, reply NOT_COVERED."


def build_prompt(turn: Turn, found: Found) -> list[Message]:
    parts = [f"Evidence:\n{evidence_block(found.evidence.quotes)}"]
    if not found.evidence.is_covered:
        parts.append(_WEAK)
    parts.append(f"Student's message:\n{turn.message}")
    return [
        Message("system", _instructions()),
        *history(found),
        Message("user", "\n\n".join(parts)),
    ]


def history(found: Found) -> list[Message]:
    """Only the exchange before this one, so that turn 200 costs what turn 2 costs."""
    if not (earlier := found.previous) or not earlier.answer:
        return []
    asked = Truncator(earlier.message).chars(EARLIER_MESSAGE_CHARACTERS)
    replied = Truncator(without_marks(earlier.answer)).chars(EARLIER_REPLY_CHARACTERS)
    return [Message("user", asked), Message("assistant", replied)]


def evidence_block(quotes: Sequence[Quote]) -> str:
    """Each piece is a JSON string on its own line, so no lesson can pose as part of the prompt."""
    lines = []
    for headings, section in groupby(enumerate(quotes, 1), lambda pair: pair[1].headings):
        lines.append(f"From {_quoted(' > '.join(headings))}:")
        lines += [f"[{n}] {_piece(quote)}" for n, quote in section]
    return "\n".join(lines) or "(none)"


def _piece(quote: Quote) -> str:
    if quote.kind in (Kind.CODE, Kind.FORMULA):
        return f"{quote.kind}: {_quoted(quote.text)}"
    # A lesson's own footnote marks would be taken for evidence numbers.
    return _quoted(outside_code(quote.text, lambda prose: re.sub(r"(?<!\w)\[\d+\]", "", prose)))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


@cache
def _instructions() -> str:
    return (files("assistant") / "prompts" / "tutor.txt").read_text(encoding="utf-8").strip()
