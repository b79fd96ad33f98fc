"""Aiken: a question, its lettered choices, and a line like “ANSWER: B” or a key at the end."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from string import ascii_uppercase

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.questions import FULL, MAX_TEXT, NOTHING, Answer, QuestionContent, QuestionKind
from formats.base.errors import LeftOutNote, UnreadableFile
from formats.quizzes.closing_key import NUMBER, ClosingKey, find_key, is_mostly_questions
from formats.quizzes.gift.blocks import Comment
from formats.quizzes.gift.settings import SettingsReader
from formats.quizzes.gift.text import Format, TextReader
from formats.quizzes.lms_questions import MAX_READ
from formats.quizzes.quiz_file import (
    MAX_ERRORS_SHOWN,
    BrokenQuestion,
    QuestionEntry,
    QuizFile,
    QuizLocale,
    at_line,
    check_question,
    check_quiz,
    too_many_questions,
)

_CHOICE = re.compile(r"\(?([A-Za-z]) ?(?:\)|\.(?![A-Za-z]\.))\s*(.*)")
_ANSWER = re.compile(r"(?:answer|ans|jawab(?:an)?|kunci(?: jawaban)?)\s*[:=：]\s*(.*)", re.I)
_EXPLANATION = re.compile(r"(?:feedback|explanation|pembahasan|penjelasan)\s*:\s*", re.I)
_LETTERS = re.compile(r"\(?[A-Z](?:(?: ?[,;&] ?| AND | DAN )[A-Z])*[.)]?")
_SECOND_COLUMN = re.compile(r"(?:\t|  )\(?[B-Fb-f][.)]\s")
_ABOUT_OTHERS = re.compile(
    r"(?i:\b(?:above|di ?atas|semua (?:jawaban|pilihan|benar|salah))\b)"
    r"|\b[A-E](?:,| dan| and| &) [A-E]\b"
)

# Turns a text into Markdown.
Convert = Callable[[str], str]


@dataclass(frozen=True)
class _Line:
    number: int
    text: str

    @property
    def letter(self) -> str:
        return found[1] if (found := _CHOICE.fullmatch(self.text.strip())) else ""


@dataclass(frozen=True)
class _Block:
    lines: list[_Line]
    # What follows “ANSWER:”. None for the text after the last such line.
    key: str | None
    explanation: str = ""


def aiken_share(text: str) -> float:
    """How much of the text is choices and their keys, by lines. 0 without any key."""
    lines = [line for line in _lines(text) if line.text and not line.text.startswith("//")]
    keys = sum(bool(_ANSWER.fullmatch(line.text.strip())) for line in lines)
    choices = sum(bool(line.letter) for line in lines)
    lead = sum(len(line.text) for line in takewhile(lambda line: not line.letter, lines))
    # A lesson may close with a question or two.
    if not keys or choices < 2 or (keys < 3 and lead > 600):
        return 0
    return (keys + choices) / len(lines)


def is_aiken(text: str) -> bool:
    """Whether a text is a quiz with its answers, though maybe not one that can be read."""
    if aiken_share(text) >= 0.4:
        return True
    if not (key := closing_key(text)):
        return False
    above = [line for line in _lines(text)[: key.start] if line.text]
    choices = sum(bool(line.letter) for line in above)
    is_choices = choices >= max(0.5 * len(above), 12)
    return is_choices or is_mostly_questions(text.split("\n"), key)


def closing_key(text: str) -> ClosingKey | None:
    lines = _lines(text)
    return find_key([line.text for line in lines], any(line.letter for line in lines))


def read_aiken(text: str, locale: QuizLocale, kind: Format = Format.PLAIN) -> QuizFile:
    """Parse `clean` Aiken text. Raises `UnreadableFile` with the line and cause of each fault."""
    quiz, errors, lines = QuizFile(), list[str](), _lines(text)
    top = list(takewhile(lambda line: not line.text or line.text.startswith("//"), lines))
    comments = [Comment(line.number, line.text.lstrip("/ ")) for line in top]
    SettingsReader(locale, quiz.notes, errors, quiz.settings).read(comments, is_at_top=True)
    if key := closing_key(text):
        blocks = _keyed_blocks(lines[len(top) : key.start], key)
    else:
        blocks = list(_blocks(lines[len(top) :]))
    convert = _markdown if kind == Format.PLAIN else _as_written
    if len(blocks) > MAX_READ:
        raise too_many_questions()
    for block in _without_numbers(blocks, quiz, convert):
        try:
            content, warnings = _content(block, convert)
        except BrokenQuestion as error:
            errors.append(_note(block, error))
            continue
        if content:
            quiz.questions.append(QuestionEntry(block.lines[0].number, "", content))
        quiz.notes += [(str if content else LeftOutNote)(_note(block, note)) for note in warnings]
    check_quiz(quiz, errors)
    choices = (answer.text for entry in quiz.questions for answer in entry.content.answers)
    if any(map(_ABOUT_OTHERS.search, choices)):
        quiz.settings.setdefault("shuffles_choices", False)
    return quiz


def _lines(text: str) -> list[_Line]:
    lines = text.replace("\xa0", " ").replace("\u200b", "").split("\n")
    return [_Line(number, line.rstrip()) for number, line in enumerate(lines, 1)]


def _blocks(lines: list[_Line]) -> Iterator[_Block]:
    start = 0
    for end, line in enumerate(lines):
        if end >= start and (key := _ANSWER.fullmatch(line.text.strip())):
            explanation, length = _explanation(lines[end + 1 : end + 100])
            body = _trim(lines[start:end]) or [line]
            yield _Block(body, key[1], explanation)
            start = end + 1 + length
    if rest := _trim(lines[start:]):
        yield _Block(rest, None)


def _keyed_blocks(lines: list[_Line], key: ClosingKey) -> list[_Block]:
    """Cut at each number that follows choices, and give each question its entry of the key."""
    groups, errors, has_choices = [list[_Line]()], list[str](), False
    for line in lines:
        if has_choices and NUMBER.match(line.text):
            groups.append([])
            has_choices = False
        groups[-1].append(line)
        has_choices |= bool(line.letter) and any(NUMBER.match(e.text) for e in groups[-1][:100])
    entries, blocks = key.entries(errors), []
    for group in filter(None, map(_trim, groups)):
        found = next(filter(None, (NUMBER.match(line.text) for line in group)), None)
        if entry := entries.pop(int(found[1]) if found else 0, None):
            explanation = _EXPLANATION.sub("", entry.explanation, 1)
            blocks.append(_Block(group, entry.letters, explanation))
        else:
            errors.append(_note(_Block(group, None), _("The key has no letter for it.")))
    if entries:
        problem = _("The key has numbers with no question and choices: %(numbers)s.")
        errors.append(problem % {"numbers": ", ".join(map(str, list(entries)[:20]))})
    if errors:
        cause = _("It holds questions and their key, so it is no lesson. As a quiz it has faults.")
        raise UnreadableFile("\n".join([cause, *errors[:MAX_ERRORS_SHOWN]]))
    return blocks


def _explanation(lines: list[_Line]) -> tuple[str, int]:
    """The explanation that these lines start with, if any, and how many lines it takes."""
    blank = len(list(takewhile(lambda line: not line.text, lines)))
    body = list(takewhile(lambda line: line.text, lines[blank:]))
    if not body or not (label := _EXPLANATION.match(body[0].text.strip())):
        return "", 0
    if any(_ANSWER.fullmatch(line.text.strip()) for line in body):
        body = body[:1]  # the next question follows without a blank line
    return "\n".join(line.text.strip() for line in body)[label.end() :], blank + len(body)


def _trim(lines: list[_Line]) -> list[_Line]:
    filled = [n for n, line in enumerate(lines) if line.text]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _without_numbers(blocks: list[_Block], quiz: QuizFile, convert: Convert) -> list[_Block]:
    """Strip the questions' numbers, and take what stands above number 1 as the instructions."""
    asked = [block for block in blocks if block.key is not None]
    if not asked or not all(NUMBER.match(block.lines[0].text.strip()) for block in asked[1:]):
        return blocks
    lines = asked[0].lines
    above = list(takewhile(lambda line: not NUMBER.match(line.text.strip()), lines))
    numbered = [line for line in lines if NUMBER.match(line.text.strip())]
    if not numbered or (above and (len(asked) == 1 or len(numbered) > 1)):
        return blocks
    if above:
        words = "\n".join(line.text for line in above)[: MAX_TEXT // 2]
        quiz.settings.setdefault("description", convert(words))
    asked[0] = replace(asked[0], lines=lines[len(above) :])
    return [*map(_strip_number, asked), *blocks[len(asked) :]]


def _strip_number(block: _Block) -> _Block:
    first, *rest = block.lines
    return replace(block, lines=[replace(first, text=NUMBER.sub("", first.text, 1)), *rest])


def _content(block: _Block, convert: Convert) -> tuple[QuestionContent | None, list[str]]:
    letters = [line.letter for line in block.lines]
    starts = [n for n, letter in enumerate(letters) if n and letter in ("A", "a")]
    if block.key is None and not any(letters):
        return None, [_("Left out: it is only text, with nothing to answer.")]
    if block.key is None or (starts and _has_choices(letters[1 : starts[-1]], letters[starts[-1]])):
        raise BrokenQuestion(_("Its choices are not followed by a line like “ANSWER: B”."))
    if not starts:
        raise BrokenQuestion(_("Write the question, and under it choices like “A. …” and “B. …”."))
    stem, warnings = _trim(block.lines[: starts[-1]]), list[str]()
    choices = _choices(block.lines[starts[-1] :], warnings)
    right = _right_letters(block.key, choices)
    if len(stem) > 1:
        warnings.append(_("All %(count)d lines above its choices are the question.") % _count(stem))
    share = FULL if len(right) == 1 else round(FULL / len(right), 5)
    answers = tuple(
        Answer(convert(text), share if letter in right else NOTHING)
        for letter, text in choices.items()
    )
    kind = QuestionKind.SINGLE if len(right) == 1 else QuestionKind.MULTIPLE
    text = convert("\n".join(line.text for line in stem))
    content = QuestionContent(kind, text, answers, convert(block.explanation))
    return content, warnings + check_question(content)


def _count(lines: list[_Line]) -> dict[str, int]:
    return {"count": sum(bool(line.text) for line in lines)}


def _has_choices(letters: list[str], first: str) -> bool:
    return first in letters and chr(ord(first) + 1) in letters


def _choices(lines: list[_Line], warnings: list[str]) -> dict[str, str]:
    choices: dict[str, str] = {}
    letter = ""
    for line in (line for line in lines if line.text):
        if not (found := _CHOICE.fullmatch(line.text.strip())):
            choices[letter] += f" {line.text.strip()}"
            remark = _("Line %(line)d was read as part of choice %(letter)s.")
            warnings.append(remark % {"line": line.number, "letter": letter})
            continue
        letter = found[1].upper()
        if ascii_uppercase.index(letter) != len(choices) or _SECOND_COLUMN.search(found[2]):
            raise BrokenQuestion(_("Put each choice on its own line, in the order A, B, C."))
        choices[letter] = found[2]
    return choices


def _right_letters(key: str, choices: dict[str, str]) -> set[str]:
    key = " ".join(key.split())
    if _LETTERS.fullmatch(key.upper()):
        letters = set(re.findall(r"\b[A-Z]\b", key.upper()))
        if letters <= choices.keys():
            return letters
    elif (spelt := _CHOICE.fullmatch(key)) and choices.get(spelt[1].upper()) == spelt[2]:
        return {spelt[1].upper()}
    raise BrokenQuestion(
        _("“%(key)s” is not the letter of one of its choices.") % {"key": key[:40]}
    )


def _as_written(text: str) -> str:
    return text.strip()


def _markdown(text: str) -> str:
    """Convert text literally: Aiken has no formatting, so “<b>” is what a question asks about."""
    return TextReader(Format.PLAIN).convert(Format.PLAIN, text if "\n" in text else text.strip())


def _note(block: _Block, remark: object) -> str:
    start = Truncator(" ".join(block.lines[0].text[:200].split())).chars(50)
    return at_line(block.lines[0].number, f"“{start}”. {remark}")
