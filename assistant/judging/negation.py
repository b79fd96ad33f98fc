"""Whether a statement affirms what its source denies, or denies what it affirms."""

import re

from assistant.judging.vocabulary import forms, forms_in, listed
from courses.api import is_stopword, split_words

# How many words after a negator it is taken to deny.
REACH = 3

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


def is_reversed(statement: str, source: str) -> bool:
    """Only in the plain case: where both deny something, words can't tell if it is the same."""
    own, other = _plain(statement), _plain(source)
    return _denies(other, own) or (_denies(own, other) and not _WARNING.search(own))


def _plain(text: str) -> str:
    return _IDIOM.sub("and", _CONTRACTION.sub(" not", text.replace("None", "null").lower()))


def _denies(one: str, other: str) -> bool:
    """Whether `one` denies something that `other` speaks of, though it denies nothing."""
    if any(w in listed("negators") or w in listed("soft_negators") for w in split_words(other)):
        return False
    denied = (word for clause in _CLAUSE_END.split(one) for word in _denied(split_words(clause)))
    present = forms_in(other)
    return any(not present.isdisjoint(forms(word)) for word in denied)


def _denied(clause: list[str]) -> list[str]:
    start = next((n for n, word in enumerate(clause) if word in listed("negators")), len(clause))
    if clause[start - 1 : start] in (["yang"], ["that"], ["who"], ["which"]):
        return []  # it only picks out a thing, which other words can do too
    return [word for word in clause[start + 1 :] if not is_stopword(word)][:REACH]
