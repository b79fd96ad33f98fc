"""The fixed set of placeholders. They are substituted in one pass, and never evaluated."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

MOST_FAULTS = 5


@dataclass(frozen=True)
class Placeholder:
    name: str
    meaning: object
    # Both are Markdown. The second stands in when a turn has no value.
    example: object
    otherwise: object = ""
    # It is whole sentences, and not a part of one.
    is_block: bool = False

    def __str__(self) -> str:
        return f"{{{{ {self.name} }}}}"


_ALL = [
    Placeholder(
        "student_name",
        _("The student’s name"),
        _("Example Student"),
        pgettext_lazy("in place of a name, as in “Hi there”", "there"),
    ),
    Placeholder("course_title", _("The course’s title"), _("Example Course")),
    Placeholder(
        "module_title",
        _("The module that the question is about"),
        _("Example Module"),
        _("your current module"),
    ),
    Placeholder(
        "lesson_title",
        _("The lesson that the question is about"),
        _("Example Lesson"),
        _("your current lesson"),
    ),
    Placeholder(
        "next_step",
        _("A link to the student’s next lesson or quiz"),
        _("[Example Lesson](/)"),
        _("any lesson that you want to go over"),
    ),
    Placeholder(
        "next_session",
        _("The time and title of the next class or mentoring session"),
        _("Saturday, 15 May 2027, 19:00 WIB ([Example Session](/))"),
        _("not scheduled yet"),
    ),
    Placeholder("schedule_link", _("A link to the course’s schedule"), _("[the schedule page](/)")),
    Placeholder(
        "evidence",
        _("The sentences of the course that answer the question, with their citations"),
        _("This is where a sentence from a lesson is quoted. [1]"),
        _("I couldn't find this in the course. Try other words, or ask your mentor."),
        is_block=True,
    ),
    Placeholder(
        "tool_result",
        _("What the template’s tool found, such as the schedule or quiz scores"),
        _("This is where the tool’s result appears:\n\n- Its first line\n- Its second line"),
        _("I couldn't look that up just now. Please try again in a moment."),
        is_block=True,
    ),
    Placeholder("school_name", _("The school’s name"), _("Example School")),
    Placeholder(
        "school_contact",
        _("A sentence with the school’s WhatsApp and e-mail address"),
        _("To reach the team of Example School: [WhatsApp](/), [help@example.com](/)"),
        _("For more help, ask your mentor."),
        is_block=True,
    ),
]
PLACEHOLDERS = {placeholder.name: placeholder for placeholder in _ALL}

# What writers call them, where that is too unlike the name to be guessed.
_SYNONYMS = {
    "student_name": ["name", "nama", "nama_siswa", "nama_murid", "nama_peserta", "first_name"],
    "course_title": ["kursus", "judul_kursus", "nama_kursus", "course_name"],
    "module_title": ["modul", "judul_modul", "nama_modul"],
    "lesson_title": ["pelajaran", "judul_pelajaran", "judul_materi"],
    "next_session": ["jadwal", "sesi_berikutnya", "jadwal_berikutnya"],
    "evidence": ["bukti", "kutipan", "jawaban", "answer"],
    "tool_result": ["hasil", "result"],
    "school_name": ["sekolah", "nama_sekolah"],
    "school_contact": ["kontak", "contact", "kontak_sekolah"],
}
_ALIASES = {name: name for name in PLACEHOLDERS} | {
    other: name for name, others in _SYNONYMS.items() for other in others
}

_PLACEHOLDER = re.compile(r"\{\{([^{}\n]*)\}\}")
_WITH_FULL_STOP = re.compile(rf"{_PLACEHOLDER.pattern}(\.(?!\.))?")
_TAG = re.compile(r"\{%[^\n}]{0,40}\}?|\{#[^\n}]{0,40}#\}")
_BROKEN = re.compile(r"\{\{[^\n}]{0,30}\}?|\{ ?(?P<name>\w{1,30}) ?\}\}?|\b(?P<end>\w{1,30}) ?\}\}")


def fill(body: str, value_of: Callable[[str], str]) -> str:
    """Substitute the placeholders. `value_of` gives Markdown or "", and is asked once a name."""
    known = cache(value_of)

    def substitute(match: re.Match[str]) -> str:
        if (placeholder := PLACEHOLDERS.get(_name(match[1]))) is None:
            return match[0]
        value = known(placeholder.name) or str(placeholder.otherwise)
        if not placeholder.is_block:
            return value + (match[2] or "")
        return _format_block(value, body[: match.start()].rpartition("\n")[2])

    return _WITH_FULL_STOP.sub(substitute, body).strip()


def example_of(name: str) -> str:
    return str(PLACEHOLDERS[name].example)


def bare_example_of(name: str) -> str:
    """The example value in a turn that has only the values that every turn has."""
    return "" if PLACEHOLDERS[name].otherwise else example_of(name)


def placeholder_errors(body: str) -> list[str]:
    """List what would reach a student as stray braces, in words for the writer."""
    rest = _PLACEHOLDER.sub(" ", body)
    unknown = [hit for hit in _PLACEHOLDER.finditer(body) if _name(hit[1]) not in PLACEHOLDERS]
    found = [_describe_unknown(hit) for hit in unknown[:MOST_FAULTS]]
    tag = _("“%(text)s” can’t be used: a template has placeholders, but no conditions or loops.")
    found += [tag % {"text": text} for text in _TAG.findall(rest)[:MOST_FAULTS]]
    broken = _("“%(text)s” needs two braces on each side, like %(example)s.")
    for match in _BROKEN.finditer(rest):
        # Single braces round anything else are ordinary text, or code.
        name = _name(match["name"] or match["end"] or "")
        if not name or name in PLACEHOLDERS:
            example = _nearest(match[0].strip("{} ")) or _ALL[0]
            found.append(broken % {"text": match[0].strip(), "example": example})
    return list(dict.fromkeys(found))[:MOST_FAULTS]


def _name(written: str) -> str:
    """Normalise a placeholder's name. Editors that export Markdown escape the underscore."""
    return written.replace("\\", "").strip().lower()


def _format_block(value: str, line_before: str) -> str:
    """Put a value of several lines on lines of its own, as a list or a code block needs."""
    if "\n" not in value:
        return value
    if re.fullmatch(r" *>[ >]*", line_before):
        return f"{value}\n".replace("\n", f"\n{line_before}")
    return f"\n\n{value}\n\n" if line_before else f"{value}\n\n"


def _describe_unknown(match: re.Match[str]) -> str:
    if nearest := _nearest(match[1]):
        text = _("%(text)s is not a placeholder. Did you mean %(nearest)s?")
    else:
        text = _("%(text)s is not a placeholder. These are: %(names)s.")
    return text % {"text": match[0][:60], "nearest": nearest, "names": ", ".join(PLACEHOLDERS)}


def _nearest(written: str) -> Placeholder | None:
    name = re.sub(r"\W+", "_", _name(written[:60]).partition("|")[0].strip())
    near = get_close_matches(name, _ALIASES, 1)
    return PLACEHOLDERS[_ALIASES[near[0]]] if near else None
