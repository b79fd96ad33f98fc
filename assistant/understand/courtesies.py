"""Recognise greetings and thanks, which get a short reply and no search."""

import re
from functools import cache
from importlib.resources import files

import yaml
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from assistant.core.student import reply_language
from memory.api import Reply, Source
from memory.models import Turn
from text.spelling import normalise
from text.terms import split_words

_REPLIES = {
    "salam": _("Waalaikumsalam! What would you like to ask about the course?"),
    "thanks": _("You're welcome! Ask again whenever something is unclear."),
    "goodbye": _("See you! Good luck with the course."),
    "greeting": _("Hello! What would you like to ask about the course?"),
    "agreement": _("Good! Is there anything else that you'd like to ask?"),
}
_WORDLESS = _("I'm here. Tell me in a few words what you need, or which part is unclear.")
_GESTURES = {"thanks": "🙏", "agreement": "👍👌✅", "greeting": "👋"}
_LONGEST_PHRASE = 5


def courtesy_reply(turn: Turn) -> Reply | None:
    if not is_only_courtesy(turn.message):
        return None
    words = split_words(normalise(turn.message))
    found = dict(_courtesies()[phrase] for phrase in _leading_phrases(words))
    kind = next((kind for kind in _REPLIES if kind in found), "greeting")
    if not split_words(turn.message):
        kind = next((k for k, signs in _GESTURES.items() if set(signs) & set(turn.message)), "")
    # "Thanks" and "okay" are everyday Indonesian too, but the plain English of them is a sign.
    language = found.get(kind) if len(words) == len(split_words(turn.message)) else None
    with translation.override(language or reply_language(turn)):
        return Reply(str(_REPLIES.get(kind, _WORDLESS)), Source.RULE)


def is_only_courtesy(message: str) -> bool:
    words = split_words(normalise(message))
    return sum(map(len, _leading_phrases(words))) >= len(words)


def without_courtesies(text: str) -> str:
    """Strip greetings and thanks: "halo, apa itu ROAS? terima kasih" becomes "apa itu ROAS?"."""
    clauses = re.split(r"(?<=[,.!?])\s+", text)
    asked = " ".join(clause for clause in clauses if not _is_courtesy(clause)) or text
    # One word, as in "hello world" or "malam ini", may belong to the question.
    opening = sum(map(len, _leading_phrases(split_words(asked))))
    rest = asked.split(maxsplit=opening)
    return rest[-1] if 1 < opening < len(rest) else asked


def _is_courtesy(clause: str) -> bool:
    words = split_words(clause)
    return bool(words) and sum(map(len, _leading_phrases(words))) == len(words)


def _leading_phrases(words: list[str]) -> list[tuple[str, ...]]:
    phrases: list[tuple[str, ...]] = []
    start = 0
    while start < len(words):
        longest_first = (tuple(words[start : start + n]) for n in range(_LONGEST_PHRASE, 0, -1))
        if not (phrase := next((run for run in longest_first if run in _courtesies()), None)):
            break
        phrases.append(phrase)
        start += len(phrase)
    return phrases


@cache
def _courtesies() -> dict[tuple[str, ...], tuple[str, str]]:
    """Each phrase's kind and language."""
    kinds = yaml.safe_load((files("assistant") / "data" / "courtesies.yml").read_bytes())
    return {
        tuple(phrase.split()): (kind, language)
        for kind, languages in kinds.items()
        for language, phrases in languages.items()
        for phrase in phrases
    }
