"""Read a GIFT file into a `QuizFile`."""

import re
from itertools import islice
from typing import cast

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.questions import QuestionContent, Scoring
from formats.base.errors import LeftOutNote, UnreadableFile
from formats.quizzes.gift.answers import AnswerReader
from formats.quizzes.gift.blocks import GiftBlock, categories, split_blocks, split_title
from formats.quizzes.gift.settings import SettingsReader
from formats.quizzes.gift.text import Format, TextReader, split_format, unmask
from formats.quizzes.pictures import PictureFinder, TextPictures, no_pictures
from formats.quizzes.quiz_file import (
    BrokenQuestion,
    QuestionEntry,
    QuizFile,
    QuizLocale,
    UnsupportedQuestion,
    at_line,
    check_question,
    check_quiz,
    too_many_questions,
)

MAX_CHARACTERS = 500_000
MAX_LINES = 10_000
# With the essays and descriptions, which are left out.
MAX_BLOCKS = 1000
MAX_BLOCK_CHARACTERS = 50_000

_GAP = "_____"
_ANSWERS = re.compile(r"\{([^{}]*)\}")
_SIGNS = re.compile(
    r"\A::.+::|\{\s*(?:[=~]|#\s*[-=\d]|(?:t|f|true|false|benar|salah)\s*[#}])", re.IGNORECASE
)
_CLOZE = re.compile(r"\{\d*:[A-Z_]+:")


def read_gift(text: str, locale: QuizLocale, find: PictureFinder = no_pictures) -> QuizFile:
    """Parse `clean` GIFT text. Raises `UnreadableFile` with the line and cause of each fault."""
    quiz, errors = QuizFile(), list[str]()
    settings = SettingsReader(locale, quiz.notes, errors, quiz.settings)
    is_at_top, stated = True, None
    for block in _blocks(text):
        options = settings.read(block.comments, is_at_top)
        is_at_top = is_at_top and not block.last_brace
        name, source = split_title("\n".join(block.lines).strip())
        stated = cast(Scoring | None, options.get("scoring", stated))
        scoring = stated or _default_scoring(quiz, source)
        pictures = TextPictures(find)
        try:
            content, warnings = _content(source, locale, scoring, pictures)
        except UnsupportedQuestion as error:
            quiz.notes.append(LeftOutNote(_note(block, name or source, error)))
        except BrokenQuestion as error:
            errors.append(_note(block, name or source, error))
        else:
            lesson, points = str(options.get("lesson", "")), cast(int, options.get("points", 1))
            quiz.questions.append(QuestionEntry(block.line, name[:200], content, lesson, points))
            quiz.pictures |= pictures.found
            quiz.notes += [_note(block, name or source, warning) for warning in warnings]
    if "description" in quiz.settings:
        pictures = TextPictures(find, quiz.pictures)
        quiz.settings["description"] = pictures.in_markdown(str(quiz.settings["description"]))
        if pictures.is_any_lost:
            quiz.notes.append(_("Its pictures, sound or video are not imported."))
    check_quiz(quiz, errors)
    if len(categories(text)) > 1:
        quiz.notes.append(_("The questions of all its categories went into one quiz."))
    return quiz


def _default_scoring(quiz: QuizFile, source: str) -> Scoring:
    """The scoring of a question whose file states none.

    An export is known by its title, position and Markdown, and holds Pandu's own questions.
    """
    is_export = {"title", "position"} <= quiz.settings.keys() and source.startswith("[markdown]")
    return Scoring.PANDU if is_export else Scoring.GIFT


def gift_share(text: str) -> float:
    """The share of the text's paragraphs that are GIFT questions."""
    found = ["\n".join(block.lines) for block in islice(split_blocks(text), MAX_BLOCKS)]
    return sum(bool(_SIGNS.search(block)) for block in found) / max(len(found), 1)


def check_size(text: str) -> None:
    if text.lstrip().startswith("{\\rtf"):
        raise UnreadableFile(_("This is rich text. Save it as plain text."))
    if len(text) > MAX_CHARACTERS or text.count("\n") + text.count("\\n") > MAX_LINES:
        problem = _("A quiz file may have %(characters)d characters and %(lines)d lines.")
        raise UnreadableFile(problem % {"characters": MAX_CHARACTERS, "lines": MAX_LINES})


def _blocks(text: str) -> list[GiftBlock]:
    check_size(text)
    found = list(islice(split_blocks(text), MAX_BLOCKS + 1))
    if len(found) > MAX_BLOCKS:
        raise too_many_questions()
    return found


def _note(block: GiftBlock, start: str, remark: object) -> str:
    words = unmask(split_format(start[:200], Format.PLAIN)[1]).split()
    return at_line(block.line, f"“{Truncator(' '.join(words)).chars(50)}”. {remark}")


def _content(
    source: str, locale: QuizLocale, scoring: Scoring, pictures: TextPictures
) -> tuple[QuestionContent, list[str]]:
    before, answers, after = _split_at_braces(source)
    text = f"{before}{_GAP}{after}" if after.strip() else before
    answers, feedback = answers.rsplit("####", 1) if "####" in answers else (answers, "")
    if not answers.strip():
        raise UnsupportedQuestion(_("Left out: essay questions are not supported."))
    texts = TextReader(split_format(text, Format.MOODLE)[0], pictures)
    kind, rows = AnswerReader(texts, locale).read(answers)
    content = QuestionContent(kind, texts.markdown(text), rows, texts.markdown(feedback), scoring)
    if texts.lost_media:
        if not content.text or not all(row.text or row.match for row in rows):
            raise UnsupportedQuestion(_("Left out: it depends on pictures, sound or video."))
        texts.warnings.append(_("Its pictures, sound or video are not imported."))
    return content, list(dict.fromkeys(texts.warnings + check_question(content)))


def _split_at_braces(source: str) -> list[str]:
    if len(source) > MAX_BLOCK_CHARACTERS:
        problem = _("With its answers, a question may have %(most)d characters.")
        raise BrokenQuestion(problem % {"most": MAX_BLOCK_CHARACTERS})
    if "{" not in source and "}" not in source:
        raise UnsupportedQuestion(_("Left out: it is a description, with no answers in braces."))
    if _CLOZE.search(source):
        raise UnsupportedQuestion(_("Left out: embedded answers (Cloze) are not supported."))
    if source.count("{") > source.count("}"):
        raise BrokenQuestion(_("A “{” is never closed. If it is part of the text, write “\\{”."))
    if source.count("{") < source.count("}") or source.index("}") < source.index("{"):
        raise BrokenQuestion(_("A “}” closes nothing. If it is part of the text, write “\\}”."))
    if source.count("{") > 1:
        raise BrokenQuestion(
            _(
                "It has more than one pair of braces. Put a blank line between questions, "
                "and write “\\{” and “\\}” for braces in the text."
            )
        )
    return _ANSWERS.split(source)
