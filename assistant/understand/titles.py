"""Which module, lesson or quiz someone means by "modul 2" or by words of its title."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from courses.progress.overview import ModuleOverview
from text.spelling import normalise
from text.terms import split_words, terms

T = TypeVar("T")

MODULE = "modul|module|bab|chapter|unit"
LESSON = "pelajaran|materi|lesson"
QUIZ = "kuis|quiz|ujian|tes|test"
ASSIGNMENT = "tugas|assignment|homework"
QUESTION = "soal|nomor|no|pertanyaan|question|number"
ATTEMPT = "percobaan|pengerjaan|kesempatan|attempt|try"

_CARDINALS = [
    ["satu", "dua", "tiga", "empat", "lima", "enam", "tujuh", "delapan", "sembilan", "sepuluh"],
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
]
_ORDINALS = [
    "terakhir last", "pertama kesatu first 1st", "kedua second 2nd", "ketiga third 3rd",
    "keempat fourth 4th", "kelima fifth 5th", "keenam sixth 6th",
]  # fmt: skip
# They are in many a title, and in every request.
_GENERIC = frozenset(terms(f"{MODULE} {LESSON} {QUIZ} kursus kelas course isi".replace("|", " ")))


def ordinal(word: str) -> int | None:
    """The number that a word stands for: 2 for "kedua" (second) or "2", 0 for "terakhir" (last)."""
    if word.isdecimal() and len(word) == 1:
        return int(word)
    return next((n for n, names in enumerate(_ORDINALS) if word in names.split()), None)


def number_after(nouns: str, text: str) -> int | None:
    """A noun's number: 2 in "modul 2", "modul kedua" or "the second module", 0 for the last."""
    line = " ".join(split_words(normalise(text)))
    pattern = rf"\b(?:{nouns})(?:nya)? ?(?:(?:yang|ke|nomor|number) )*(\w+)"
    for word in re.findall(pattern, line):
        if (number := _number(word)) is not None:
            return number
    before = re.findall(rf"\b([a-z]+|\d[a-z]{{2}}) (?:{nouns})\b", line)
    return next((number for word in before if (number := ordinal(word)) is not None), None)


def attempt_in(text: str) -> tuple[int | None, str]:
    """The attempt that the words name, 0 for the last, and the other words.

    It is taken out, or "percobaan kedua soal mana" would also name the second question.
    """
    line = " ".join(split_words(normalise(text)))
    before = rf"\b(\w+(?:st|nd|rd|th)) (?:(?:{QUIZ}) )?(?:attempt|try)\b"
    after = rf"\b(?:{ATTEMPT})(?:nya|ku)? (?:(?:saya|aku|yang|ke) )*(?:ke(?=\d))?(\w+)"
    for pattern, read in ((before, ordinal), (after, _number), (r"\b([a-z]+) kali\b", ordinal)):
        for found in re.finditer(pattern, line):
            if (number := read(found[1])) is not None:
                return number, line[: found.start()] + line[found.end() :]
    return None, text


def module_named(modules: Sequence[ModuleOverview], text: str) -> ModuleOverview | None:
    number = number_after(MODULE, f"modul {text}" if text.isdecimal() else text)
    if number is None:
        return match_title(modules, lambda module: module.entry.title, text)
    # A course may number its modules in their titles, and start with one that has no number.
    titled = (module for module in modules if number_after(MODULE, module.entry.title) == number)
    counted = modules[number - 1] if modules and number <= len(modules) else None
    return next(titled, counted)


def match_title(choices: Sequence[T], title: Callable[[T], str], text: str) -> T | None:
    """The one whose title shares the most with the text, if any stands out."""
    words = set(terms(normalise(text))) - _GENERIC

    def fit(choice: T) -> tuple[int, float]:
        titled = set(terms(title(choice))) - _GENERIC
        return len(titled & words), len(titled & words) / (len(titled) or 1)

    ranked = sorted(choices, key=fit, reverse=True)
    is_clear = ranked and fit(ranked[0])[0] and all(fit(c) < fit(ranked[0]) for c in ranked[1:2])
    return ranked[0] if is_clear else None


def _number(word: str) -> int | None:
    if word.isdecimal():
        return int(word[:4]) or None
    return next((row.index(word) + 1 for row in _CARDINALS if word in row), ordinal(word))
