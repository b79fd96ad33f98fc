"""Mend words that neither the course nor the dictionary knows, from the course's own words."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable

from django.db.models import Q
from rapidfuzz.distance import OSA

from courses.models import Course, Word
from text.spelling import is_name
from text.terms import indonesian_root, is_stopword
from text.thesaurus import loanword_key

MOST_CORRECTED = 8

_PLAIN_WORD = re.compile(r"(?<![\w`.])[a-zA-Z]{3,30}(?![\w`(])")
# Indonesian affixes on a borrowed word: "diprint", "ngeloop", "mengimport", "installin".
_AFFIXED = re.compile(r"(?:di|nge|meng|mem|men|me|ter|ke)?(\w{3,}?)(?:in|kan)?(?:nya)?")
_OTHER_INITIAL = {"k": "c", "c": "k", "f": "p", "p": "f", "s": "c"}


def correct_typos(text: str, course: Course, is_known: Callable[[str], bool]) -> str:
    """Correct unknown words. `is_known` says whether a word occurs in what the student may read."""
    ordinary = (
        match[0] for match in _PLAIN_WORD.finditer(text) if text.isupper() or not is_name(match)
    )
    unknown = [
        word
        for word in dict.fromkeys(ordinary)
        if not (is_known(word.lower()) or is_stopword(word.lower()))
    ][:MOST_CORRECTED]
    if not unknown:
        return text
    nearby = Q()
    for word in map(str.lower, unknown):
        nearby |= (
            Q(text__startswith=word[0])
            | Q(text__startswith=_OTHER_INITIAL.get(word[0], word[0]))
            | Q(text__in=_without_affixes(word))
        )
    vocabulary = set(Word.objects.filter(nearby, course=course).values_list("text", flat=True))
    fixes = {word: closest_word(word.lower(), vocabulary) or word for word in unknown}
    return _PLAIN_WORD.sub(lambda match: fixes.get(match[0], match[0]), text)


def restore_capitals(text: str, course: Course) -> str:
    """Write acronyms as the course does: both models know "ROAS" far better than "roas"."""
    typed = {word for word in _PLAIN_WORD.findall(text.lower()) if not is_stopword(word)}
    written = Word.objects.filter(course=course, text__in=typed).values_list("text", "written")
    acronyms = {word: form for word, form in written if form != word}
    return _PLAIN_WORD.sub(lambda match: acronyms.get(match[0].lower(), match[0]), text)


def spellings_in(text: str) -> dict[str, str]:
    """Each word of a lesson, and how it is written if it mostly has capitals inside."""
    spellings: dict[str, str] = {}
    for form, _count in Counter(re.findall(r"\b[a-zA-Z]{3,30}\b", text)).most_common():
        word = form.lower()
        is_acronym = form[1:] != word[1:] and not (len(word) > 4 and indonesian_root(word))
        spellings.setdefault(word, form if is_acronym else word)
    return spellings


def closest_word(word: str, vocabulary: Collection[str]) -> str | None:
    """Find the word meant: a loanword less its affixes, one missing vowels, or one typo away."""
    cores = [] if indonesian_root(word) else _without_affixes(word)
    if core := _shortest(core for core in cores if core in vocabulary):
        return core
    key = loanword_key(word)
    similar_length = (other for other in vocabulary if abs(len(other) - len(word)) < 4)
    same_start = (other for other in similar_length if other[1:2] in word[1:3] + "hy")
    same_key = (other for other in same_start if loanword_key(other) == key)
    if len(key) > 4 and (loanword := _shortest(same_key)):
        return loanword
    if indonesian_root(word):
        return None
    consonants = _consonants(word)
    alike = [form for form in vocabulary if form[0] == word[0] and -2 < len(form) - len(word) < 5]
    if len(consonants) > 2:
        spelled_out = (other for other in alike if _consonants(other) == consonants)
        if full := _shortest(other for other in spelled_out if _is_abbreviation(word, other)):
            return full
    if len(word) < 5:
        return None
    return _shortest(other for other in alike if _is_typo(word, other))


def _is_typo(typed: str, meant: str) -> bool:
    if OSA.distance(typed, meant, score_cutoff=1) > 1:
        return False
    # Among short words, another letter is usually another word: storm and story, ruler and rule.
    another_word = len(typed) == len(meant) or typed.startswith(meant)
    return sorted(typed) == sorted(meant) or len(typed) > 7 or not another_word


def _without_affixes(word: str) -> list[str]:
    match = _AFFIXED.fullmatch(word)
    if not match or match[1] == word:
        return []
    return [match[1], word[match.start(1) :].removesuffix("nya")]


def _consonants(word: str) -> str:
    return word[0] + re.sub("[aeiou]", "", word[1:])


def _is_abbreviation(short: str, full: str) -> bool:
    letters = iter(full)
    return all(letter in letters for letter in short)


def _shortest(words: Iterable[str]) -> str | None:
    return min(words, key=lambda word: (len(word), word), default=None)
