"""Write a quiz as GIFT that `read_gift` reads back to the same quiz."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, time
from decimal import Decimal
from typing import Any

from content.questions import FULL, TRUE, Answer, QuestionContent, QuestionKind
from formats.quizzes.quiz_file import QuestionEntry, QuizFile, QuizLocale
from text.clean import clean

_MARKDOWN = "[markdown]"
_SYNTAX = re.compile(r"[:#={}~\\]")
# What the reader would trim or replace: in any text, and in one that it puts on one line.
_FRAGILE = r"\A\s|\s\Z|[\xa0\u200b]"
_FRAGILE_IN_LINE = rf"{_FRAGILE}|[^\S ]|(?<=\s) "
_ARROW = r"(?<=[-–—])>|[→\uf0e0]"
_OPENING_QUOTE = r"\A[\"“”'‘’](?=.*[\"“”'‘’]\Z)"
_SHUFFLES = {
    (True, True): "both",
    (True, False): "questions",
    (False, True): "choices",
    (False, False): "none",
}
# A setting's name, its field, and the field's value for “yes”.
_FLAGS = (
    ("draft", "is_published", False),
    ("archived", "is_archived", True),
    ("graded", "is_graded", True),
    ("must pass", "is_required", True),
    ("hints first", "hints_first", True),
)
_WHOLE_DAY = {"opens": time.min, "closes": time(23, 59, 59)}


def write_quiz(source: QuizFile, locale: QuizLocale) -> str:
    """Write a quiz as GIFT. One without questions gives a file that the reader refuses."""
    settings = [f"// {name}: {value}" for name, value in _settings(source.settings, locale)]
    blocks, scoring = [settings], None
    for entry in source.questions:
        # A scoring holds until the next one.
        if entry.content.scoring != scoring:
            scoring = entry.content.scoring
            blocks.append([f"// scoring: {scoring.replace('_', ' ')}"])
        blocks.append(list(_question(entry)))
    return "\n\n".join("\n".join(lines) for lines in blocks if lines) + "\n"


def _settings(values: Mapping[str, Any], locale: QuizLocale) -> Iterator[tuple[str, object]]:
    if values.get("title"):
        yield "title", _comment(values["title"], _FRAGILE_IN_LINE)
    if values.get("description"):
        yield "instructions", _comment(values["description"], _FRAGILE)
    for name, field, if_yes in _FLAGS:
        if values.get(field) is not None:
            yield name, "yes" if values[field] == if_yes else "no"
    for name, field in (("position", "position"), ("pass mark", "pass_mark"), ("weight", "weight")):
        if field in values:
            yield name, values[field]
    for name, field in (("time limit", "time_limit"), ("attempts", "attempt_limit")):
        if field in values:
            yield name, values[field] or "unlimited"
    if "wait_minutes" in values:
        yield "wait between attempts", values["wait_minutes"] or "none"
    if "grade_method" in values:
        yield "grade method", values["grade_method"]
    for name in _WHOLE_DAY:
        day, at = values.get(f"{name}_day"), values.get(f"{name}_at")
        if parts := [e for e in (day and f"day {day}", at and _moment(name, at, locale)) if e]:
            yield name, " and ".join(parts)
    if "review" in values:
        yield "review", str(values["review"]).replace("_", " ")
    if values.keys() & {"shuffles_questions", "shuffles_choices"}:
        both = values.get("shuffles_questions", False), values.get("shuffles_choices", True)
        yield "shuffle", _SHUFFLES[both]


def _moment(name: str, at: datetime, locale: QuizLocale) -> str:
    local, zone = at.astimezone(locale.zone).replace(microsecond=0), ""
    # An hour comes twice when summer time ends.
    if local.fold or locale.zone is UTC:
        local, zone = local.astimezone(UTC), " UTC"
    elif local.time() == _WHOLE_DAY[name]:
        return f"{local:%Y-%m-%d}"
    return f"{local:%Y-%m-%d %H:%M:%S}".removesuffix(":00") + zone


def _question(entry: QuestionEntry) -> Iterator[str]:
    content = entry.content
    if entry.lesson:
        yield f"// lesson: {_comment(entry.lesson, _FRAGILE_IN_LINE)}"
    if entry.points != 1:
        yield f"// points: {entry.points}"
    name = f"::{_escape(entry.name, _FRAGILE_IN_LINE)}::" if entry.name else ""
    opening = "{#" if content.kind == QuestionKind.NUMERIC else "{"
    yield f"{name}{_MARKDOWN}{_escape(content.text)} {opening}"
    yield from (f"  {row}" for row in _rows(content))
    if content.feedback:
        yield f"  ####{_text(content.feedback)}"
    yield "}"


def _rows(content: QuestionContent) -> list[str]:
    answers = content.answers
    match content.kind:
        case QuestionKind.TRUE_FALSE:
            wrong, right = sorted(answers, key=lambda answer: answer.credit)
            parts = ["TRUE" if right.text == TRUE else "FALSE", wrong.feedback, right.feedback]
            while not parts[-1]:
                parts.pop()
            return ["#".join(map(_text, parts))]
        case QuestionKind.MATCHING:
            return [_pair(answer) for answer in answers]
        case QuestionKind.SHORT:
            fragile = _FRAGILE_IN_LINE + f"|{_ARROW}" * (len(answers) > 1)
            return [_row("=", answer, _text(answer.text, fragile)) for answer in answers]
        case QuestionKind.NUMERIC:
            return [_row("=", answer, _range(answer)) for answer in answers]
    # One plain “=” is what tells “choose one” from “choose all that apply”.
    credits = [answer.credit for answer in answers]
    key = credits.index(FULL) if content.kind == QuestionKind.SINGLE else None
    return [_row("=" if n == key else "~", row, _text(row.text)) for n, row in enumerate(answers)]


def _row(mark: str, answer: Answer, text: str) -> str:
    is_implied = answer.credit == (FULL if mark == "=" else 0)
    weight = "" if is_implied else f"%{round(answer.credit, 20).normalize():f}%"
    return f"{mark}{weight}{text}" + (f"#{_text(answer.feedback)}" if answer.feedback else "")


def _pair(answer: Answer) -> str:
    item = _text(answer.text, rf"{_FRAGILE}|(?<=-)>")
    return f"={item} -> {_text(answer.match, _FRAGILE_IN_LINE)}"


def _range(answer: Answer) -> str:
    ends = [Decimal(answer.text), *filter(None, [answer.tolerance])]
    # With an exponent, nobody takes 1.500 for fifteen hundred.
    return ":".join(re.sub(r"^-?[1-9]\d{0,2}\.\d{3}$", r"\g<0>e0", f"{end:f}") for end in ends)


def _text(text: str, fragile: str = _FRAGILE) -> str:
    """Escape a text, naming its format if it would start like a weight or another format."""
    return _MARKDOWN * bool(re.match(r"%|\[\w+\]", clean(text))) + _escape(text, fragile)


def _comment(text: str, fragile: str) -> str:
    return _escape(text, f"{fragile}|{_OPENING_QUOTE}", syntax=re.compile(r"\\"))


def _escape(text: str, fragile: str = _FRAGILE, syntax: re.Pattern[str] = _SYNTAX) -> str:
    text = syntax.sub(r"\\\g<0>", clean(text))
    text = re.sub(fragile, lambda found: f"\\u{{{ord(found[0]):X}}}", text, flags=re.DOTALL)
    return text.replace("\n", "\\n")
