"""Mend words that neither the course nor the dictionary knows, from the course's own words."""

import re
from collections.abc import Callable, Collection, Iterable

from django.db.models import Q
from rapidfuzz.distance import OSA

from courses.models import Course, Word
from courses.text.terms import indonesian_root, is_stopword, stem

MOST_MENDED = 8

_PLAIN_WORD = re.compile(r"(?<![\w`.])[a-zA-Z]{3,30}(?![\w`(])")
# Indonesian affixes on a borrowed word: "diprint", "ngeloop", "mengimport", "installin".
_AFFIXED = re.compile(r"(?:di|nge|meng|mem|men|me|ter|ke)?(\w{3,}?)(?:in|kan)?(?:nya)?")


def mend_typos(text: str, course: Course, is_known: Callable[[str], bool]) -> str:
    """`is_known` says whether a stem occurs in what the student may read."""
    unknown = [
        word
        for word in dict.fromkeys(_PLAIN_WORD.findall(text))
        if not (is_known(stem(word.lower())) or is_stopword(word.lower()))
        and not (indonesian_root(word.lower()) or (word.isupper() and not text.isupper()))
    ][:MOST_MENDED]
    if not unknown:
        return text
    nearby = Q()
    for word in map(str.lower, unknown):
        nearby |= Q(text__startswith=word[0]) | Q(text__in=_cores(word))
    vocabulary = set(Word.objects.filter(nearby, course=course).values_list("text", flat=True))
    mended = {word: closest_word(word.lower(), vocabulary) or word for word in unknown}
    return _PLAIN_WORD.sub(lambda match: mended.get(match[0], match[0]), text)


def closest_word(word: str, vocabulary: Collection[str]) -> str | None:
    """A borrowed word without its affixes, a word with vowels left out, or one slip away."""
    if core := _first(each for each in _cores(word) if each in vocabulary):
        return core
    consonants = _consonants(word)
    alike = [each for each in vocabulary if each[0] == word[0] and -2 < len(each) - len(word) < 5]
    if len(consonants) > 2:
        spelled_out = (each for each in alike if _consonants(each) == consonants)
        if full := _first(each for each in spelled_out if _is_abbreviation(word, each)):
            return full
    if len(word) < 5:
        return None
    return _first(each for each in alike if OSA.distance(word, each, score_cutoff=1) <= 1)


def _cores(word: str) -> list[str]:
    match = _AFFIXED.fullmatch(word)
    if not match or match[1] == word:
        return []
    return [match[1], word[match.start(1) :].removesuffix("nya")]


def _consonants(word: str) -> str:
    return word[0] + re.sub("[aeiou]", "", word[1:])


def _is_abbreviation(short: str, full: str) -> bool:
    letters = iter(full)
    return all(letter in letters for letter in short)


def _first(words: Iterable[str]) -> str | None:
    return min(words, key=lambda each: (len(each), each), default=None)
