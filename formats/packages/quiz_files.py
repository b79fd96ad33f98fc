"""Turn a package's quiz into the quiz files of a course folder."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import cast

from django.utils.translation import gettext as _

from content.questions import MAX_QUESTIONS, MAX_TEXT, ReviewTime
from formats.base.errors import LeftOutNote
from formats.packages.plan import PackageQuiz, if_future, tidy_title
from formats.quizzes.gift import reader
from formats.quizzes.gift.text import Format, TextReader
from formats.quizzes.gift.writer import write_quiz
from formats.quizzes.lms_questions import build_quiz, waive_pass_mark
from formats.quizzes.pictures import TextPictures
from formats.quizzes.quiz_file import BrokenQuestion, QuestionEntry, QuizFile, QuizLocale

IN_UTC = QuizLocale("en", UTC)


def to_quiz_file(source: PackageQuiz) -> QuizFile:
    """Convert a package's quiz to a `QuizFile`, which may have no questions or too many."""
    notes, title = list(source.notes), tidy_title(source.title) or _("Quiz")
    settings = {**source.settings, "title": title}
    pictures = TextPictures(source.find_picture)
    settings["description"] = _instructions(source.instructions, pictures, notes)
    settings["is_published"] = not (source.access.is_draft or source.is_guarded)
    if source.is_guarded:
        notes.append(_("It needed a password or a certain network, so it is a draft."))
    if source.is_bank:
        settings["is_graded"] = False
    _adjust_dates(settings, source.access.release_at, notes)
    quiz = build_quiz(source.questions, settings)
    waive_pass_mark(quiz)
    if source.is_bank and quiz.questions:
        note = _("Questions that no quiz asks are kept in this draft: %(count)d.")
        notes.append(note % {"count": len(quiz.questions)})
    # Remarks on the settings of a quiz that is left out would only confuse.
    kept = [note for note in notes if quiz.questions or isinstance(note, LeftOutNote)]
    return replace(quiz, notes=kept + quiz.notes, pictures=quiz.pictures | pictures.found)


def split_quiz(quiz: QuizFile) -> list[QuizFile]:
    """Split a quiz into as many parts as it takes for each to fit a quiz file's limits."""
    if len(parts := list(_runs(quiz.questions))) == 1:
        return [quiz]
    title = str(quiz.settings["title"])[:190]
    return [
        QuizFile({**quiz.settings, "title": f"{title} ({number}/{len(parts)})"}, questions)
        for number, questions in enumerate(parts, 1)
    ]


def _runs(questions: list[QuestionEntry]) -> Iterator[list[QuestionEntry]]:
    run, fullness = list[QuestionEntry](), 0.0
    for entry in questions:
        text = write_quiz(QuizFile({}, [entry]), IN_UTC)
        lines = text.count("\n") + text.count("\\n") + 1
        share = max(len(text) / reader.MAX_CHARACTERS, lines / reader.MAX_LINES)
        # The rest is room for the settings.
        if len(run) == MAX_QUESTIONS or (run and fullness + share > 0.9):
            yield run
            run, fullness = [], 0
        run.append(entry)
        fullness += share
    yield run


def _instructions(html: str, pictures: TextPictures, notes: list[str]) -> str:
    texts = TextReader(Format.HTML, pictures)
    try:
        text = texts.convert(Format.HTML, html) if html else ""
    except BrokenQuestion:
        text, texts.has_other_media = "", True
    if texts.lost_media or len(text) > MAX_TEXT:
        notes.append(_("Of its instructions, only up to 10,000 characters of text came in."))
    return text[:MAX_TEXT].strip()


def _adjust_dates(settings: dict[str, object], release: datetime | None, notes: list[str]) -> None:
    opens, closes = (cast(datetime | None, settings.get(key)) for key in ("opens_at", "closes_at"))
    opens = settings["opens_at"] = max(filter(None, [if_future(opens), release]), default=None)
    if closes and (not if_future(closes) or (opens and closes <= opens)):
        notes.append(_("Its closing date is past, so it has none here."))
        settings["closes_at"] = closes = None
    if settings.get("review") == ReviewTime.AFTER_CLOSE and not closes:
        settings["review"] = ReviewTime.NEVER
        notes.append(_("It showed its answers only after a date. Here it shows only the score."))
