"""Codes such as "BRG-1288". One that is nearly the same is another thing altogether."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence

from content.markup.kinds import PieceKind
from courses.search.results import Quote
from text.terms import is_stopword, stem

_CODE = re.compile(r"(?<![\w/-])(?=[a-z/-]*\d)[a-z][a-z\d]*(?:[-/][a-z\d]+)*(?!\w|[.,]\d)", re.I)
# Students type "brg1288", "brg 1288" or "brg-1288", however the lesson has it.
_TYPED = re.compile(r"(?<![\w/-])([a-z]{1,8})([- ]?)(\d{2,})(?![\w/-]|[.,]\d)", re.IGNORECASE)
# In a row's first cell, or the one after its number, "IF 2110" and "R.201" are codes too.
_PARTED_KEY = re.compile(r"\A((?:[^;:]*: \d+\.?; )?[^;:]*: [A-Z]{1,5})[. ](?=\d{2,};)")
# Outside a table, a shorter one is more often a name than a key: "B12", "H-14", "HTML5".
LEAST_CHARACTERS, LEAST_DIGITS = 4, 2


def code_terms(text: str) -> set[str]:
    """The terms under which the index may hold a text's codes."""
    found = _TYPED.findall(text.lower())
    return {term for word, _, number in found for term in (word + number, stem(word), number)}


def respell_codes(text: str, known: Container[str]) -> str:
    """Join or part the letters and digits of each code, as the lessons do."""

    def respell(typed: re.Match[str]) -> str:
        word, gap, number = typed.groups()
        is_parted = stem(word.lower()) in known and number in known
        if word.lower() + number in known:
            return typed[0] if gap and (is_parted or is_stopword(word.lower())) else word + number
        return f"{word}-{number}" if is_parted and not gap else typed[0]

    return _TYPED.sub(respell, text)


def names_absent_code(question: str, best: Sequence[Quote], found: Iterable[Quote]) -> bool:
    """Whether it names codes of the kind that the best passage lists, and none was found."""
    listed = [(code, quote.kind is PieceKind.ROW) for quote in best for code in _keys_in(quote)]
    prefixes = {_prefix(code) for code, _is_row in listed if not code.isalnum()}
    typed = _TYPED.findall(re.sub(r"(?<=[^\W\d])\.(?=\d)", " ", question))
    spaced = (f"{word}-{number}" for word, gap, number in typed if gap == " ")
    named = [*_CODE.findall(question), *(code for code in spaced if _prefix(code) in prefixes)]
    asked = [code for code in named if any(_is_like(code, *other) for other in listed)]
    if not asked:
        return False
    text = "\n".join(" ".join([*quote.headings, quote.text]) for quote in found)
    return not any(re.search(_any_spelling(code), text, re.IGNORECASE) for code in asked)


def _keys_in(quote: Quote) -> Iterator[str]:
    """A piece's codes. They are in capitals, which sets them apart from a program's names."""
    if quote.kind in (PieceKind.CODE, PieceKind.FORMULA):
        return
    text = _PARTED_KEY.sub(r"\1-", quote.text) if quote.kind is PieceKind.ROW else quote.text
    for code in filter(str.isupper, _CODE.findall(f"{quote.headings[-1]} {text}")):
        is_long = sum(map(str.isalnum, code)) >= LEAST_CHARACTERS
        if sum(map(str.isdecimal, code)) >= LEAST_DIGITS and (
            is_long or quote.kind is PieceKind.ROW
        ):
            yield code


def _is_like(code: str, other: str, is_row: bool) -> bool:
    """Whether they open with the same letters or, in a table, have the same form."""
    if _prefix(code) == _prefix(other):
        return True
    return is_row and not is_stopword(_prefix(code)) and _form(code) == _form(other)


def _prefix(code: str) -> str:
    return re.split(r"[^a-z]", code.lower(), maxsplit=1)[0]


def _form(code: str) -> str:
    """The kind of each character. After a dash or a slash, a number may have any length."""
    return re.sub(r"[-/]0+", "-0", re.sub(r"\d", "0", re.sub("[a-z]", "a", code.lower())))


def _any_spelling(code: str) -> str:
    return r"(?<![^\W_])" + "[-/. ]?".join(re.findall(r"\d+|[^\W\d]+", code)) + r"(?![^\W_])"
