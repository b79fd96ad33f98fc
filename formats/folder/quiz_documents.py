"""Tell a quiz with its answers among the documents, so that it is not published as a lesson."""

import re
from datetime import UTC
from pathlib import Path
from urllib.parse import unquote

from formats.folder.lessons import LessonFile
from formats.quizzes.aiken import closing_key, is_aiken, read_aiken
from formats.quizzes.gift.reader import check_size
from formats.quizzes.gift.text import Format
from formats.quizzes.gift.writer import write_quiz
from formats.quizzes.pictures import TextPictures
from formats.quizzes.quiz_file import QuizLocale

_IN_UTC = QuizLocale("en", UTC)
_LOCATION = re.compile(r"<!--[^<>]{0,100}-->")
_BLOCK_MARK = re.compile(r"^(?:\s*+(?:#{1,6}|[-*+]) +|\s+(?=\w{1,3}\\?[.)]))")
_ESCAPED_NUMBER = re.compile(r"^(\W{0,3}\w{1,3})\\([.)])")
# Bold often marks the right choice, which students must not see.
_BOLD = re.compile(r"(`[^`]*`)|\*\*")
_LABELLED = re.compile(r"(?i)[*|\s]*+(?:\(?\w{1,3}[.)]|kunci|jawab|answer|pembahasan|\d)")


def is_quiz(lesson: LessonFile) -> bool:
    """Whether it is one. Markdown that states its place among the lessons is taken at its word."""
    is_stated = lesson.assignment or (lesson.document is None and lesson.order is not None)
    return not is_stated and is_aiken(_text(lesson))


def has_answer_key(lesson: LessonFile) -> bool:
    return closing_key(_text(lesson)) is not None


def write_as_quiz(lesson: LessonFile, folder: Path) -> tuple[Path, list[str]]:
    """Write it as GIFT with its pictures, and give the notes on it. Raises `UnreadableFile`."""
    pictures = TextPictures(lambda address: lesson.pictures.get(unquote(address)))
    check_size(text := _text(lesson))
    quiz = read_aiken(pictures.in_markdown(text), _IN_UTC, Format.MARKDOWN)
    quiz.settings |= {"title": lesson.title, "is_published": not lesson.is_draft}
    quiz.settings |= {"opens_at": lesson.release_at, "opens_day": lesson.release_day}
    for name, picture in pictures.found.items():
        (folder / name).write_bytes(picture.content)
    (file := folder / "quiz.gift").write_text(write_quiz(quiz, _IN_UTC), "utf-8")
    return file, quiz.notes


def _text(lesson: LessonFile) -> str:
    """Its Markdown, without the marks that lists and headings put before numbers and letters."""
    return "\n".join(map(_bare_line, _LOCATION.sub("", lesson.body).split("\n")))


def _bare_line(line: str) -> str:
    bare = _ESCAPED_NUMBER.sub(r"\1\2", _BLOCK_MARK.sub("", line))
    return _BOLD.sub(r"\1", bare) if _LABELLED.match(bare) else line
