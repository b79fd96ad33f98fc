"""Whether a statement affirms what its source denies, or denies what it affirms."""

import re

from assistant.judging.vocabulary import forms, forms_in, listed
from courses.api import is_stopword, split_words

# How many words after a negator it is taken to deny.
REACH = 3

_CLAUSE_END = re.compile(
    r"[,;:.!?](?:\s|$)|[—()]|\b(?:karena|sebab|sehingga|tetapi|tapi|sedangkan|because|but|while|whereas)\b"
)
_CONTRACTION = re.compile(r"n['’]t\b")
# They hold a negator and deny nothing.
_IDIOM = re.compile(
    r"\b(?:(?:tidak|tak|bukan) (?:hanya|cuma|sekadar|seperti|lupa)|jangan (?:lupa|khawatir)"
    r"|(?:atau|maupun) (?:tidak|bukan|belum)|not (?:only|just)|or not|no matter"
    r"|do not (?:forget|worry)|(?:tidak|no|not) (?:lebih|more|less|kurang) (?:dari|than))\b"
)


def is_reversed(statement: str, source: str) -> bool:
    own, other = _clauses(statement), _clauses(source)
    return _denies(own, other) or _denies(other, own)


def _clauses(text: str) -> list[list[str]]:
    plain = _IDIOM.sub(" ", _CONTRACTION.sub(" not", text.replace("None", "null").lower()))
    return [split_words(clause) for clause in _CLAUSE_END.split(plain)]


def _denies(one: list[list[str]], other: list[list[str]]) -> bool:
    """Whether `one` denies something that `other` has only in clauses that affirm."""
    for denied in filter(None, map(_denied, one)):
        shared = [sum(not each.isdisjoint(forms_in(" ".join(c))) for each in denied) for c in other]
        closest = [c for c, count in zip(other, shared, strict=True) if count == max(shared)]
        # Where both deny something, one word in common doesn't show that it is the same thing.
        least = min(len(denied), 2) if any(map(_denied, other)) else 1
        if max(shared) >= least and not any(map(_may_deny, closest)):
            return True
    return False


def _denied(clause: list[str]) -> list[set[str]]:
    start = next((n for n, word in enumerate(clause) if word in listed("negators")), len(clause))
    return [forms(word) for word in clause[start + 1 :] if not is_stopword(word)][:REACH]


def _may_deny(clause: list[str]) -> bool:
    return any(word in listed("negators") or word in listed("soft_negators") for word in clause)
