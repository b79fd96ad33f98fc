"""Moodle's questions, as Moodle XML and a backup's questions.xml hold them.

The two differ in spelling: `<answer fraction="100" format="html"><text>` in one is
`<answer><fraction>1.0</fraction><answerformat>1</answerformat><answertext>` in the other.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content import questions
from content.questions import (
    ANY_DISTANCE,
    FULL,
    NOTHING,
    Answer,
    QuestionContent,
    QuestionKind,
    Scoring,
)
from formats.base.xmltree import line_of, parse_decimal, text_of
from formats.quizzes.gift.text import Format
from formats.quizzes.lms_questions import (
    MAX_READ,
    ParsedQuestion,
    QuestionTexts,
    build_quiz,
    join_texts,
    read_question,
    strip_html,
    unsupported,
)
from formats.quizzes.pictures import PictureFinder, from_base64, no_pictures, path_in
from formats.quizzes.quiz_file import (
    BrokenQuestion,
    QuizFile,
    UnsupportedQuestion,
    too_many_questions,
)

_FORMATS = {
    **dict.fromkeys(["0", "moodle_auto_format"], Format.MOODLE),
    **dict.fromkeys(["1", "html"], Format.HTML),
    **dict.fromkeys(["2", "plain_text"], Format.PLAIN),
    **dict.fromkeys(["4", "markdown"], Format.MARKDOWN),
}
_FAMILIES = dict.fromkeys(["calculatedsimple", "calculatedmulti"], "calculated")
_OUTCOMES = ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
# What Moodle fills in by itself, and our own page says too.
_STOCK_FEEDBACK = re.compile(r"(?:your answer is|jawaban anda) [\w ]{1,20}\.?", re.IGNORECASE)
_NO = ("0", "false")

Key = tuple[QuestionKind, tuple[Answer, ...]]
# Finds the pictures of the text at a path below a question, an answer or a pair.
FilesOf = Callable[[Element, str], PictureFinder]


def read_moodle_xml(root: Element, find: PictureFinder = no_pictures) -> QuizFile:
    elements = root.findall("question")
    kept = [question for question in elements if question.get("type") != "category"]
    if len(kept) > MAX_READ:
        raise too_many_questions()
    files = partial(_embedded_files, find)
    quiz = build_quiz([read_moodle_question(question, files) for question in kept], {})
    if len(elements) - len(kept) > 1:
        quiz.notes.append(_("The questions of all its categories went into one quiz."))
    return quiz


def _embedded_files(beside: PictureFinder, parent: Element, field: str) -> PictureFinder:
    """Moodle XML holds a text's files beside it, in base 64."""
    files = {
        (file.get("path", "/") + file.get("name", "")).lstrip("/"): file.text or ""
        for file in parent.iterfind(f"{field}/file")
    }
    return lambda address: from_base64(files.get(path_in(address), "")) or beside(address)


def read_moodle_question(element: Element, files: FilesOf) -> ParsedQuestion:
    points = text_of(element, "defaultgrade") or text_of(element, "defaultmark")
    return read_question(
        line_of(element),
        _value(element, "name"),
        _value(element, "questiontext"),
        parse_decimal(points),
        lambda texts: _Question(element, texts, files).content(),
    )


def _value(element: Element, path: str) -> str:
    has_wrapper = element.find(f"{path}/text") is not None
    return text_of(element, f"{path}/text" if has_wrapper else path)


@dataclass
class _Question:
    element: Element
    texts: QuestionTexts
    files: FilesOf

    def content(self) -> QuestionContent:
        element, readers = self.element, dict[str, Callable[[], Key]]()
        readers |= {"multichoice": self._choice, "truefalse": self._true_false}
        readers |= {"shortanswer": self._short, "numerical": self._numeric}
        readers |= {"match": self._pairs, "matching": self._pairs}
        name = element.get("type") or text_of(element, "qtype")
        if name in ("cloze", "multianswer"):
            raise UnsupportedQuestion(_("Left out: embedded answers (Cloze) are not supported."))
        if name not in readers:
            raise unsupported(_FAMILIES.get(name, name))
        self.texts.default = self._format(element, "questiontext")
        self.texts.has_other_media = any(text_of(element, e) for e in ("image", "image_base64"))
        kind, answers = readers[name]()
        has_hints = element.find("hint") is not None or element.find("*/question_hint") is not None
        if has_hints or (kind != QuestionKind.SINGLE and any(map(self._outcome, _OUTCOMES))):
            self.texts.warn_lost_feedback()
        text, feedback = (self._text(element, tag) for tag in ("questiontext", "generalfeedback"))
        uses_case = text_of(element, ".//usecase").lower() in ("1", "true")
        scoring = Scoring.MOODLE_CASE if uses_case else Scoring.MOODLE
        return QuestionContent(kind, text, answers, feedback, scoring)

    def _format(self, parent: Element, path: str) -> Format:
        found = parent.find(path)
        name = found is not None and found.get("format")
        field = f"{path}format".replace("answertext", "answer")
        return _FORMATS.get(name or text_of(parent, field), self.texts.default)

    def _text(self, parent: Element, path: str) -> str:
        self.texts.pictures.find = self.files(parent, path)
        return self.texts.convert(self._format(parent, path), _value(parent, path))

    def _outcome(self, name: str) -> str:
        is_stock = _STOCK_FEEDBACK.fullmatch(strip_html(_value(self.element, f".//{name}")))
        return "" if is_stock else self._text(self.element, f".//{name}")

    def _rows(self) -> list[Element]:
        return self.element.findall("answer") or self.element.findall("*/answers/answer")

    def _answer(self, row: Element, is_typed: bool = True) -> Answer:
        path = "answertext" if row.find("answertext") is not None else "."
        text = " ".join(_value(row, path).split()) if is_typed else self._text(row, path)
        return Answer(text, _credit(row), self._text(row, "feedback"))

    def _choice(self) -> Key:
        answers = [self._answer(row, is_typed=False) for row in self._rows()]
        self.texts.keeps_order = text_of(self.element, ".//shuffleanswers").lower() in _NO
        if text_of(self.element, ".//single").lower() in _NO:
            return QuestionKind.MULTIPLE, tuple(answers)
        right, partly, wrong = map(self._outcome, _OUTCOMES)

        def with_outcome(row: Answer) -> Answer:
            outcome = right if row.credit == FULL else partly if row.credit > 0 else wrong
            return replace(row, feedback=join_texts(row.feedback, outcome))

        return QuestionKind.SINGLE, tuple(map(with_outcome, answers))

    def _true_false(self) -> Key:
        """Read a true/false key. A backup has the words in its site's language, so ids decide."""
        ids = {text_of(self.element, f".//{word}answer"): word for word in ("true", "false")}
        answers = [(row.get("id"), self._answer(row)) for row in self._rows()]
        words = [ids.get(row_id or "-") or answer.text for row_id, answer in answers]
        truths = [questions.TRUTH.get(strip_html(word).lower()) for word in words]
        credits = sorted(max(answer.credit, NOTHING) for _id, answer in answers)
        if set(truths) != {True, False} or credits != [NOTHING, FULL]:
            raise BrokenQuestion(_("Say whether the statement is true or false."))
        by_truth = dict(zip(truths, (answer for _id, answer in answers), strict=True))
        is_true = by_truth[True].credit == FULL
        feedback = by_truth[is_true].feedback, by_truth[not is_true].feedback
        return QuestionKind.TRUE_FALSE, questions.true_or_false(is_true, *feedback)

    def _short(self) -> Key:
        return QuestionKind.SHORT, tuple(_no_penalty(self._answer(row)) for row in self._rows())

    def _numeric(self) -> Key:
        records = self.element.iter("numerical_record")
        margins = {text_of(record, "answer"): text_of(record, "tolerance") for record in records}
        answers = []
        for row in self._rows():
            answer = _no_penalty(self._answer(row))
            margin = text_of(row, "tolerance") or margins.get(row.get("id", "")) or "0"
            if answer.text == "*":
                value, tolerance = NOTHING, ANY_DISTANCE
            else:
                value, tolerance = _number(answer.text), abs(_number(margin))
            answers.append(
                questions.number_answer(value, tolerance, answer.credit, answer.feedback)
            )
        if self.element.find(".//multiplier") is not None:
            self.texts.warnings.append(_("Its units are not checked, only the number."))
        return QuestionKind.NUMERIC, tuple(answers)

    def _pairs(self) -> Key:
        rows = [(row, ".", "answer") for row in self.element.findall("subquestion")]
        rows += [(row, "questiontext", "answertext") for row in self.element.iter("match")]
        answers = []
        for row, item, match in rows:
            option = self.texts.option(" ".join(_value(row, match).split()))
            answers.append(Answer(self._text(row, item), match=option))
            if not answers[-1].text and "<img" in _value(row, item):
                raise UnsupportedQuestion(_("Left out: it depends on pictures, sound or video."))
        return QuestionKind.MATCHING, tuple(pair for pair in answers if pair.text or pair.match)


def _credit(row: Element) -> Decimal:
    percent = row.get("fraction")
    credit = _number(percent) if percent else _number(text_of(row, "fraction") or "0") * 100
    if abs(credit) > FULL:
        raise BrokenQuestion(_("An answer’s credit must be between -100 and 100 percent."))
    return Decimal(f"{round(credit, 5).normalize():f}")


def _no_penalty(answer: Answer) -> Answer:
    return replace(answer, credit=max(answer.credit, NOTHING))


def _number(text: str) -> Decimal:
    # Moodle writes a point. A comma is from a hand, and before three digits it is ambiguous.
    if (value := parse_decimal(re.sub(r",(?!\d{3}$)", ".", text))) is None:
        raise BrokenQuestion(_("“%(text)s” is not a number.") % {"text": text[:80]})
    return value
