"""Whether a text holds a word or phrase, however it is spelt."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from text.spelling import normalise
from text.terms import split_words

Words = tuple[str, ...]

# Stems would go too far: "mau mati" is not "mau mematikan".
_ENDINGS = ("", "nya", "ku", "mu")


def spellings(text: str) -> frozenset[Words]:
    """A text's words, as typed and in standard spelling. Empty if it has no words."""
    visible = "".join(c for c in text.lower() if unicodedata.category(c) != "Cf")
    # `split_words` would take Markdown's bold for an operator.
    bare = visible.replace("**", "")
    return frozenset(filter(None, (tuple(split_words(form)) for form in (bare, normalise(bare)))))


def first_phrase(phrases: Iterable[str], said: Collection[Words]) -> str:
    """The first phrase that is in `said` as whole words, or an empty string."""
    vocabulary = {word for spelling in said for word in spelling}
    for phrase in phrases:
        for words in _phrase_spellings(phrase):
            is_likely = all(any(w + end in vocabulary for end in _ENDINGS) for w in words)
            if is_likely and any(_contains(spelling, words) for spelling in said):
                return phrase
    return ""


def _contains(said: Words, phrase: Words) -> bool:
    return any(
        all(
            said[start + n].startswith(word) and said[start + n][len(word) :] in _ENDINGS
            for n, word in enumerate(phrase)
        )
        for start in range(len(said) - len(phrase) + 1)
    )


# Only phrases are remembered: a student's words don't stay in the process.
_phrase_spellings = lru_cache(8192)(spellings)
