"""Read a team's table of questions and the lessons that should answer them."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial

from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from assistant.runtime.limits import validate_message
from courses.models import Course, Lesson, User
from formats.base.errors import ImportRefused
from formats.base.values import BadValue
from formats.tables.reader import Column, Row, missing_columns, read_table
from text.clean import fold_text as plain

MOST_CASES = 500

QUESTION = Column("question, pertanyaan, questions, soal, tanya, query, message, pesan", True)
LESSON = Column(
    "lesson, pelajaran, expected lesson, expected lessons, lessons, pelajaran yang diharapkan, "
    "materi yang diharapkan, materi, lesson key, lesson title, judul pelajaran, expected, "
    "source, sumber"
)
PHRASE = Column(
    "phrase, frasa, expected phrase, frasa yang diharapkan, frase, keyword, kata kunci, contains"
)


@dataclass(frozen=True)
class Case:
    row: int
    question: str
    # Keys, any of which is right. With none, the course should not cover the question.
    lessons: tuple[str, ...]
    phrase: str


def read_cases(content: bytes, course: Course, asker: User) -> tuple[list[Case], list[str]]:
    """Read the cases, with notes on what was ignored. Raises `UnreadableFile`, `ImportRefused`."""
    table = read_table(content, [QUESTION, LESSON, PHRASE])
    # Or a misspelt heading would make every question one that the course should decline.
    if LESSON not in table.headings:
        raise missing_columns([LESSON])
    if len(table.rows) > MOST_CASES:
        problem = _("The file has %(count)d questions, and the limit is %(limit)d.")
        raise ImportRefused(problem % {"count": len(table.rows), "limit": MOST_CASES})
    return table.parse(partial(_case, _Lessons(course, asker))), table.notes


class _Lessons:
    """Finds a course's pages by key, file name or title."""

    def __init__(self, course: Course, asker: User) -> None:
        pages = Lesson.pages.filter(course=course)
        self._open = set(pages.readable_by(asker).values_list("key", flat=True))
        self._keys: dict[str, str] = {}
        self._named: dict[str, set[str]] = defaultdict(set)
        for key, *titles in pages.values_list("key", "title", "published__title"):
            self._keys[_normalise(key)] = key
            for name in filter(None, [key.rpartition("/")[2], *titles]):
                self._named[_normalise(name)].add(key)

    def read(self, cell: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._key(name) for name in self._names_in(cell)))

    def _names_in(self, cell: str) -> list[str]:
        """Split a cell into names. A title may hold a comma, so the longest match is taken."""
        pieces, names = re.split(r"([|;,\n])", cell), []
        while pieces:
            ends = range(min(len(pieces), 20), 0, -1)
            end = next((n for n in ends if n % 2 and self._find("".join(pieces[:n]))), 1)
            names.append("".join(pieces[:end]).strip())
            pieces = pieces[end + 1 :]
        return list(filter(None, names)) or [cell]

    def _find(self, name: str) -> set[str]:
        name = _normalise(name)
        return {self._keys[name]} if name in self._keys else self._named.get(name, set())

    def _key(self, name: str) -> str:
        keys = sorted(self._find(name))
        details = {"name": name[:80], "keys": ", ".join(keys)}
        if not keys:
            problem = _("The course has no lesson “%(name)s”.") % details
            for near in get_close_matches(_normalise(name), [*self._keys, *self._named], 1):
                problem += " " + _("The nearest is %(key)s.") % {"key": min(self._find(near))}
            raise BadValue(problem)
        if len(keys) > 1:
            problem = _("Several lessons are called “%(name)s”. Use a key: %(keys)s.")
            raise BadValue(problem % details)
        if keys[0] not in self._open:
            raise BadValue(_("Students can’t read “%(name)s” yet, so it can’t be cited.") % details)
        return keys[0]


def _case(lessons: _Lessons, row: Row) -> Case:
    question, expected = row.read(QUESTION, _question), row.read(LESSON, lessons.read)
    return Case(row.number, question or "", expected or (), row.read(PHRASE, str.strip) or "")


def _question(text: str) -> str:
    try:
        return validate_message(text)
    except Refused as refusal:
        raise BadValue(str(refusal)) from None


def _normalise(text: str) -> str:
    return plain(text.replace("\\", "/").strip().removesuffix(".md")).strip("/")
