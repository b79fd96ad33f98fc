"""Guess the order of lessons and modules that state none, from what their files say."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from natsort import natsort_keygen, ns

from content.markup.document import Document
from content.markup.links import path_in_folder
from formats.folder.lessons import LessonFile

_natural = natsort_keygen(alg=ns.IGNORECASE)

_CONTENTS = ("summary", "_sidebar", "toc", "daftar-isi")
_FRONT_PAGES = ("readme", "index", "_index")
_ABOUT_THE_FILES = (
    "sources?|sumber|credits?|kredit|licen[cs]es?|lisensi|copying|copyright|notice|authors"
    "|attributions?|acknowledge?ments?|contribut(?:ing|ors)|changelog|code of conduct"
)
# The names that books and sites give to their first and last parts, in their usual order.
_OPENING = (
    "readme|index",
    "welcome|selamat datang|preface|kata pengantar",
    "intro|introduction|overview|pengantar|pendahuluan|pengenalan",
    "getting started|prerequisites|install|installation|setup|persiapan|instalasi|pemasangan",
)
_CLOSING = (
    "conclusion|summary|kesimpulan|rangkuman|penutup",
    "appendix|appendices|lampiran|references|referensi|daftar pustaka|sidebar|toc",
    _ABOUT_THE_FILES,
)
# “Bab 2”, “A.3.”, “4. Harga”, but not “5 cara”.
_NUMBERED = re.compile(r"([^\W\d]+)[ .](?:ke-?)?(\d{1,4}(?:\.\d{1,4})*)\b|(\d{1,3}[.):][\d.]*)")


@dataclass(frozen=True)
class Entry:
    """A lesson or a module, among its siblings."""

    key: str
    title: str
    order: float | None


@dataclass(frozen=True)
class Contents:
    """A page that links to most of the lessons below it."""

    file: str
    keys: list[str]
    # A SUMMARY.md outranks the numbers in names. A README's links don't.
    is_binding: bool


def find_contents(lessons: Sequence[LessonFile]) -> list[Contents]:
    """The tables of contents, those nearest to the top first."""
    found, keys = [], {lesson.key for lesson in lessons}
    for lesson in sorted(lessons, key=lambda lesson: lesson.key.count("/")):
        folder, name = posixpath.split(lesson.key.lower())
        if name in (*_CONTENTS, *_FRONT_PAGES):
            linked = [key for key in _linked_keys(lesson, keys) if key != lesson.key]
            below = sum(key.lower().startswith(folder) for key in keys) - 1
            if len(linked) >= 2 and (name in _CONTENTS or len(linked) * 2 >= below):
                found.append(Contents(lesson.settings.file, linked, name in _CONTENTS))
    return sorted(found, key=lambda contents: not contents.is_binding)


def _linked_keys(page: LessonFile, keys: set[str]) -> Iterable[str]:
    paths = (path_in_folder(page.key, link) for link in Document(page.body).links)
    ends = ("", "/README", "/readme", "/index")
    forms = (e for p in paths for e in (posixpath.splitext(p)[0], *(p + end for end in ends)))
    return dict.fromkeys(form for form in forms if form in keys)


def is_front_page(key: str) -> bool:
    return key.lower() in _FRONT_PAGES


def is_about_the_files(key: str) -> bool:
    return bool(re.fullmatch(_ABOUT_THE_FILES, _words(key)))


def arrange(entries: Sequence[Entry], contents: Iterable[Contents]) -> tuple[list[str], str]:
    """Sort entries: those with a stated order, then the rest. Also say what moved any, or ""."""
    by_name = sorted(entries, key=lambda e: (e.order is None, e.order or 0, _natural(e.key)))
    stated = [entry.key for entry in by_name if entry.order is not None]
    rest = [entry for entry in by_name if entry.order is None]
    ranks, basis = _ranks(rest, contents)

    def place(entry: Entry) -> tuple[Any, ...]:
        if entry.key in ranks:
            return 0, False, ranks[entry.key]
        return _part_of_book(entry.key), True, ()

    guessed = sorted(rest, key=place)
    return stated + [e.key for e in guessed], (basis or by_usual_place()) * (guessed != rest)


def by_usual_place() -> str:
    return _("by the usual place of names like “introduction” and “credits”")


def _ranks(entries: list[Entry], contents: Iterable[Contents]) -> tuple[Mapping[str, Any], str]:
    keys = {entry.key for entry in entries}
    in_names = _numbers({key: re.sub(r"^(\d+)\b", r"\1.", _words(key)) for key in keys})
    for table in contents:
        listed = [key for key in dict.fromkeys(table.keys) if key in keys]
        if len(listed) > 1 and (table.is_binding or not in_names):
            basis = _("by the links in %(file)s") % {"file": table.file}
            return {key: (n,) for n, key in enumerate(listed)}, basis
    if in_names or not (in_titles := _numbers({entry.key: entry.title for entry in entries})):
        return {}, ""
    return in_titles, _("by the numbers in the titles")


def _numbers(titles: Mapping[str, str]) -> dict[str, Any]:
    """A sort key for each numbered title, if at least half are numbered in the same way."""
    found = {key: hit for key, title in titles.items() if (hit := _NUMBERED.match(title))}
    # The letter of “A.3” is part of the number, and the word of “Bab 3” is not.
    words = {key: (hit[1] or "").lower() * (len(hit[1] or "") > 1) for key, hit in found.items()}
    for word, count in Counter(words.values()).most_common(1):
        if count > 1 and count * 2 >= len(titles):
            return {key: _natural(hit[0]) for key, hit in found.items() if words[key] == word}
    return {}


def _part_of_book(key: str) -> int:
    """Below 0 for what opens a course, above 0 for what closes it."""
    places = (*enumerate(_OPENING, -len(_OPENING)), *enumerate(_CLOSING, 1))
    is_nested = key.count("/") > 1  # it opens only its own subfolder
    return next((n for n, names in places if not is_nested and re.fullmatch(names, _words(key))), 0)


def _words(key: str) -> str:
    return re.sub("[-_ ]+", " ", posixpath.basename(key).lower()).strip()
