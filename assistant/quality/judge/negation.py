"""Whether a statement affirms what its source denies, or denies what it affirms."""

import re
from collections.abc import Callable

from assistant.quality.judge.vocabulary import forms, forms_in, word_list
from text.terms import is_stopword, split_words

# How many words after a negator it is taken to deny.
REACH = 3
MOST_NEGATORS = 4
# By how much the cosine must rise when a negator is left out.
LEAST_GAIN = 0.06
# A denied clause that is further than this from the other text is one that the other leaves out.
LEAST_CLAUSE_COSINE = 0.35

Cosine = Callable[[str, str], float]

_CLAUSE_END = re.compile(
    r"[,;:.!?](?:\s|$)|[—()]|\b(?:karena|sebab|sehingga|tetapi|tapi|sedangkan|because|but|while)\b"
)
_CONTRACTION = re.compile(r"n['’]t\b")
# They hold a negator and deny nothing.
_IDIOM = re.compile(
    r"\b(?:(?:tidak|tak|bukan|jangan) (?:hanya|cuma|sekadar|seperti|lupa|khawatir)"
    r"|(?:atau|maupun) (?:tidak|bukan|belum)|not (?:only|just|forget|worry)|or[ -]not?|no matter"
    r"|(?:tidak|no|not) (?:lebih|more|less|kurang) (?:dari|than))\b"
)
# "Jangan …, karena …" turns a drawback that the source describes into advice.
_WARNING = re.compile(r"\b(?:jangan|do not|never)\b.*\b(?:karena|sebab|soalnya|because|since|as)\b")


def is_reversed(statement: str, source: str, cosine: Cosine) -> bool:
    own, other = _normalise(statement), _normalise(source)
    pairs = [(other, own)] if _WARNING.search(own) else [(other, own), (own, other)]
    return any(_denies(*pair) or _agrees_without_negator(*pair, cosine) for pair in pairs)


def _agrees_without_negator(one: str, other: str, cosine: Cosine) -> bool:
    """Whether dropping a negator from `one` brings it closer to `other`.

    The embedder hardly notices a "not", but this needs no shared word, and works across languages.
    """
    found = _negators(one)
    if len(found) <= len(_negators(other)) + _count_implicit(other):
        return False
    least = cosine(one, other) + LEAST_GAIN
    for negator in found[:MOST_NEGATORS]:
        before, after = one[: negator.start()], one[negator.end() :].lstrip()
        clause = _CLAUSE_END.split(before)[-1] + _CLAUSE_END.split(after)[0]
        if cosine(before + after, other) >= least and cosine(clause, other) >= LEAST_CLAUSE_COSINE:
            return True
    return False


def _negators(text: str) -> list[re.Match[str]]:
    return [word for word in re.finditer(r"\w+", text) if word[0] in word_list("negators")]


def _count_implicit(text: str) -> int:
    return sum(word in word_list("implicit_negators") for word in split_words(text))


def _normalise(text: str) -> str:
    return _IDIOM.sub("and", _CONTRACTION.sub(" not", text.replace("None", "null").lower()))


def _denies(one: str, other: str) -> bool:
    """Whether `one` denies something that `other` speaks of, though it denies nothing."""
    is_softened = any(word in word_list("soft_negators") for word in split_words(other))
    if _negators(other) or _count_implicit(other) or is_softened:
        return False
    denied = (word for clause in _CLAUSE_END.split(one) for word in _denied(split_words(clause)))
    present = forms_in(other)
    return any(not present.isdisjoint(forms(word)) for word in denied)


def _denied(clause: list[str]) -> list[str]:
    start = next((n for n, word in enumerate(clause) if word in word_list("negators")), len(clause))
    if clause[start - 1 : start] in (["yang"], ["that"], ["who"], ["which"]):
        return []  # it only picks out a thing, which other words can do too
    return [word for word in clause[start + 1 :] if not is_stopword(word)][:REACH]
