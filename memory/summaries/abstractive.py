"""A summary by the cheap model."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from budgets.api import (
    CallContext,
    Message,
    ModelUnavailable,
    NameMasker,
    Purpose,
    Request,
    complete,
    context_window,
)
from memory.history import Exchange, gist_of
from memory.models import Turn
from memory.packer import Item, Part, fit_required, in_reading_order, render, shorten
from memory.summaries.extractive import LONGEST_SUMMARY
from text.clean import clean
from text.sentences import split_sentences
from text.terms import split_words
from text.tokens import estimate_tokens

# Room to overshoot, since a reply that is cut off is paid for and lost.
MOST_OUTPUT_TOKENS = 600
MOST_INPUT_TOKENS = 3000
# The course can be searched again, so a reply matters only for what it was about.
REPLY_TOKENS = 60
MARGIN_TOKENS = 64
SECONDS = 60

# A summary is in the third person. Only a refusal opens with an apology or with "I can't".
_REFUSAL = re.compile(
    r"""\W*(?:
        (?:mohon\ |saya\ (?:minta|mohon)\ )?maaf|(?:i\W?m\ |i\ am\ )?(?:\w+\ )?(?:sorry|afraid)
        |i\ apologi[sz]e|as\ an?\ (?:ai|language\ model)|sebagai\ (?:ai|model|asisten)
        |(?:(?:unfortunately|sayangnya)\W+)?(?:
            i(?:\W?m|\ am)?\ (?:can\W?t|cannot|can\ not|won\W?t|will\ not|unable
                |not\ able|must\ decline)
            |(?:saya|aku)\ (?:tidak|tak|belum)\ (?:bisa|dapat|mampu|boleh))
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


class NoSummary(ModelUnavailable):
    """The model said nothing, or declined."""


def write_summary(previous: str, exchanges: Sequence[Exchange], turn: Turn) -> str:
    """Have the model update the summary, charging `turn`. Raises `ModelUnavailable`."""
    conversation = turn.conversation
    masker = NameMasker.of(conversation.student, conversation.course)
    messages = [
        Message("system", _instructions()),
        Message("user", _build_input(previous, exchanges, masker)),
    ]
    context = CallContext.of(conversation.student, conversation.course_id, conversation.pk, turn.pk)
    reply = complete(Request(context, messages, MOST_OUTPUT_TOKENS, SECONDS, Purpose.SUMMARY))
    text = " ".join(masker.reveal(clean(reply)).split())
    if not split_words(text) or _REFUSAL.match(text):
        raise NoSummary
    return _truncate(text)


def _build_input(previous: str, exchanges: Sequence[Exchange], masker: NameMasker) -> str:
    room = context_window(Purpose.SUMMARY) - MOST_OUTPUT_TOKENS - MARGIN_TOKENS
    room = min(room - estimate_tokens(_instructions()), MOST_INPUT_TOKENS)
    # What is cut from the summary is lost for good, so it doesn't compete with the turns.
    summary = Item(Part.SUMMARY, masker.hide(previous), is_required=True)
    so_far = fit_required([summary], room // 2)
    said = []
    for exchange in exchanges:
        reply = shorten(gist_of(masker.hide(exchange.reply)), REPLY_TOKENS)
        texts = {Part.STUDENT: masker.hide(exchange.message), Part.PANDU: reply}
        said += [Item(part, text, exchange.number, True) for part, text in texts.items() if text]
    left = room - sum(item.tokens for item in so_far)
    return render(in_reading_order([*so_far, *fit_required(said, left)]))


def _truncate(text: str) -> str:
    sentences = split_sentences(text)
    while len(sentences) > 1 and estimate_tokens(" ".join(sentences)) > LONGEST_SUMMARY:
        sentences.pop()
    return shorten(" ".join(sentences), LONGEST_SUMMARY)


@cache
def _instructions() -> str:
    return (files(__package__) / "prompt.txt").read_text(encoding="utf-8").strip()
