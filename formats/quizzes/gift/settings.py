"""Read the settings that GIFT has no syntax for, from comments like “// pass mark: 80”."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from difflib import get_close_matches

from django.utils.translation import gettext as _

from content.limits import LAST_DAY, MAX_ATTEMPTS, MAX_MINUTES, MAX_WEIGHT
from content.questions import MAX_TEXT, GradeMethod, ReviewTime, Scoring
from formats.base import clocks, dates, values
from formats.base.settings import TRUTH, read_as_note, split_cohort_day
from formats.base.values import BadValue
from formats.quizzes.gift.blocks import Comment
from formats.quizzes.gift.text import decode_codes
from formats.quizzes.quiz_file import QuizLocale, at_line

Values = dict[str, object]
Reader = Callable[[str, QuizLocale], Values]

_SETTING = re.compile(r"([^\W\d][\w -]{1,30}):(.*)", re.DOTALL)
_QUOTED = re.compile(r"[\"“”'‘’]([^\"“”]*)[\"“”'‘’]")
_GUARDS = ("draft", "draf", "opens", "buka", "closes", "tutup", "release", "rilis")
_NO_LIMIT = ("0", "none", "unlimited", "no limit", "tanpa batas", "tidak terbatas", "bebas")


def _words(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split("|")}


_YES_NO = {word: "yes" if is_true else "no" for word, is_true in TRUTH.items()}
_SHUFFLES = _words(
    both="both|all|yes|true|ya|semua",
    questions="questions|soal",
    choices="choices|answers|pilihan|jawaban",
    none="none|no|false|tidak",
)
_REVIEWS = _words(
    at_once="at once|immediately|langsung",
    when_done="when done|setelah selesai",
    after_close="after close|setelah tutup",
    never="never|tidak pernah",
)
_GRADE_METHODS = _words(
    highest="highest|best|tertinggi|terbaik",
    mean="mean|average|rata rata|rerata",
    first="first|pertama",
    last="last|latest|terakhir",
)
_SCORINGS = {value.replace("_", " "): value for value in Scoring.values}


def _one_of(text: str, words: Mapping[str, str]) -> str:
    if meaning := words.get(_plain(text)):
        return meaning
    options = ", ".join(word.replace("_", " ") for word in dict.fromkeys(words.values()))
    raise BadValue(_("Write one of: %(options)s.") % {"options": options})


def _plain(text: str) -> str:
    return values.plain(re.sub("[_-]", " ", text))


def _integer(text: str, least: int, most: int, unit: str = "") -> int:
    found = re.fullmatch(rf"(\d{{1,9}}) ?(?:{unit})?", values.plain(text))
    if not found or not least <= int(found[1]) <= most:
        problem = _("Write a whole number from %(least)d to %(most)d.")
        raise BadValue(problem % {"least": least, "most": most})
    return int(found[1])


def _flag(name: str, when: str) -> Reader:
    return lambda text, _c: {name: _one_of(text, _YES_NO) == when}


def _minutes(name: str) -> Reader:
    def read(text: str, _locale: QuizLocale) -> Values:
        if _plain(text) in _NO_LIMIT:
            return {name: None}
        if ":" in text:  # hours and minutes, or minutes and seconds?
            raise BadValue(_("Write a length with its unit, like 90 minutes or 2 hours."))
        minutes = text if text.isdecimal() else str(clocks.duration(text) // timedelta(minutes=1))
        return {name: _integer(minutes, 1, MAX_MINUTES)}

    return read


def _archived(text: str, _locale: QuizLocale) -> Values:
    return {"is_archived": True, "is_published": False} if _one_of(text, _YES_NO) == "yes" else {}


def _grade_method(text: str, _locale: QuizLocale) -> Values:
    return {"grade_method": GradeMethod(_one_of(text, _GRADE_METHODS))}


def _attempts(text: str, _locale: QuizLocale) -> Values:
    is_free = _plain(text) in _NO_LIMIT
    return {"attempt_limit": None if is_free else _integer(text, 1, MAX_ATTEMPTS, "x|kali|times?")}


def _shuffle(text: str, _locale: QuizLocale) -> Values:
    what = _one_of(text, _SHUFFLES)
    return {f"shuffles_{part}": what in (part, "both") for part in ("questions", "choices")}


def _text(name: str, longest: int, is_one_line: bool = True) -> Reader:
    def read(text: str, _locale: QuizLocale) -> Values:
        whole = decode_codes(" ".join(text.split()) if is_one_line else text)
        values.paragraphs(whole, longest)
        return {name: whole}

    return read


def _moment(name: str, without_time: timedelta) -> Reader:
    def read(text: str, locale: QuizLocale) -> Values:
        day, rest = split_cohort_day(values.plain(text))
        if day is not None:
            day, text = _integer(str(day), 1, LAST_DAY), rest
        order = dates.infer_date_order([text], locale.language)
        at = dates.read_moment(text, order, locale.zone, without_time) if text else None
        return {f"{name}_at": at, f"{name}_day": day}

    return read


def _by_name(readers: Mapping[str, Reader]) -> dict[str, Reader]:
    return {name: reader for names, reader in readers.items() for name in names.split("|")}


_QUIZ_READERS = _by_name(
    {
        "title|judul": _text("title", 200),
        "instructions|petunjuk": _text("description", MAX_TEXT, is_one_line=False),
        "practice|latihan": _flag("is_graded", "no"),
        "graded|dinilai": _flag("is_graded", "yes"),
        "draft|draf": _flag("is_published", "no"),
        "archived|diarsipkan": _archived,
        "pass mark|nilai lulus|kkm": lambda text, _c: {"pass_mark": _integer(text, 0, 100, "%")},
        "weight|bobot": lambda text, _c: {"weight": _integer(text, 0, MAX_WEIGHT)},
        "time limit|batas waktu": _minutes("time_limit"),
        "attempts|percobaan": _attempts,
        "must pass|wajib lulus": _flag("is_required", "yes"),
        "grade method|metode nilai": _grade_method,
        "wait between attempts|jeda percobaan": _minutes("wait_minutes"),
        "opens|buka|release|rilis": _moment("opens", timedelta(0)),
        "closes|tutup": _moment("closes", timedelta(days=1, seconds=-1)),
        "review|pembahasan": lambda text, _c: {"review": ReviewTime(_one_of(text, _REVIEWS))},
        "shuffle|acak": _shuffle,
        "hints first|petunjuk dulu": _flag("hints_first", "yes"),
        "position|posisi": lambda text, _c: {"position": _integer(text, 1, 10_000)},
    }
)
_QUESTION_READERS = _by_name(
    {
        "lesson|pelajaran": _text("lesson", 300),
        "points|poin": lambda text, _c: {"points": _integer(text, 1, 100)},
        "scoring|penskoran": lambda text, _c: {"scoring": Scoring(_one_of(text, _SCORINGS))},
    }
)


@dataclass
class SettingsReader:
    locale: QuizLocale
    notes: list[str]
    errors: list[str]
    of_quiz: Values = field(default_factory=dict)

    def read(self, comments: Iterable[Comment], is_at_top: bool) -> Values:
        """Collect the quiz's settings, and return those of the question with these comments."""
        of_question: Values = {}
        for comment in comments:
            if not (found := _SETTING.fullmatch(comment.text)) or not found[2].strip():
                continue
            name, text = _plain(found[1]), found[2].strip()
            if is_at_top and (meant := _misspelt_guard(name)):
                self.notes.append(at_line(comment.line, read_as_note(name, meant)))
                name = meant
            if name in _QUESTION_READERS:
                self._set(of_question, _QUESTION_READERS[name], comment.line, name, text)
            elif name in _QUIZ_READERS and is_at_top:
                self._set(self.of_quiz, _QUIZ_READERS[name], comment.line, name, text)
            elif remark := _why_ignored(name):
                self.notes.append(at_line(comment.line, remark))
        return of_question

    def _set(self, target: Values, reader: Reader, line: int, name: str, text: str) -> None:
        try:
            quoted = _QUOTED.fullmatch(text)
            parsed = reader(quoted[1] if quoted else text, self.locale)
            if any(target.get(key, value) != value for key, value in parsed.items()):
                raise BadValue(_("It is already set to something else."))
        except BadValue as error:
            self.errors.append(at_line(line, f"“{name}: {decode_codes(text)[:60]}”. {error}"))
        else:
            target |= parsed
            if any(isinstance(value, datetime) for value in parsed.values()):
                written = [split_cohort_day(values.plain(quoted[1] if quoted else text))[1]]
                order = dates.infer_date_order(written, self.locale.language)
                self.notes += [at_line(line, e) for e in dates.reading_notes(written, order)]


def _misspelt_guard(name: str) -> str:
    """The setting that a name misspells, if ignoring it would leave the quiz open."""
    alike = get_close_matches(name, [*_QUIZ_READERS, *_QUESTION_READERS], n=1, cutoff=0.8)
    return alike[0] if alike and alike[0] in _GUARDS and alike[0] != name else ""


def _why_ignored(name: str) -> str:
    """A note on a misplaced or misspelt setting. Empty for an ordinary comment."""
    if name in _QUIZ_READERS:
        return _("“%(name)s” was ignored. It must stand above the first question.") % {"name": name}
    if alike := get_close_matches(name, [*_QUIZ_READERS, *_QUESTION_READERS], n=1, cutoff=0.8):
        remark = _("“%(name)s” is not a setting. Did you mean “%(alike)s”?")
        return remark % {"name": name, "alike": alike[0]}
    return ""
