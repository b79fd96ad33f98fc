"""Take out of a question whatever says who asked it."""

import re
from functools import partial

from assistant.staff.inspection.access import HIDDEN
from budgets.api import ContactMasker, NameMasker
from courses.models import Course, Sentence, User
from text.names import names_and_parts
from text.spelling import normalise

_INTRODUCTION = re.compile(
    r"\b(?i:nama ?(?:saya|aku|ku|gue|gw)(?: adalah)?|my name is|atas nama|a\.n\.?|a/n)[ :]+"
    r"(\w+(?: [A-Z][a-z]+){0,3})"
)
_PLACEHOLDERS = re.compile(r"(?:(?<![^\W_])(?:PERSON|LINK)\d+|\[(?:email|phone|nik)-\d+\])")
_RUN = re.compile(rf"{HIDDEN}(?: {HIDDEN})+")


def anonymise(text: str, student: User, course: Course) -> str:
    """Hide the student's and staff's names, links, phone numbers, e-mail addresses and NIK."""
    text = ContactMasker().hide(" ".join(text.split()))
    # Students type their name in part, and in chat spelling "nama sy" introduces one too.
    names = [name for name in student.names if "@" not in name]
    parts = names_and_parts([*names, *map(normalise, names)])
    introduced = [*_INTRODUCTION.findall(text), *_INTRODUCTION.findall(normalise(text))]
    text = NameMasker.of(student, course, [*parts, *introduced], partial(_is_term, course)).hide(
        text
    )
    return _RUN.sub(HIDDEN, _PLACEHOLDERS.sub(HIDDEN, text))


def without_hidden(text: str) -> str:
    """Drop the hidden parts, and the clauses that only said who is asking."""
    clauses = re.split(r"(?<=[,.!?;])\s+", text)
    kept = [part for part in clauses if HIDDEN not in part or "?" in part or len(part.split()) > 5]
    return " ".join(" ".join(kept or clauses).replace(HIDDEN, "").split()).strip(" ,;")


def _is_term(course: Course, words: str) -> bool:
    """Whether the lessons have these words in small letters, which a name would not be in."""
    return Sentence.objects.filter(course=course, text__regex=rf"\m{re.escape(words)}\M").exists()
