"""Find the row of a short answer's key that typed text fits."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from content.questions import Answer, QuestionContent, Scoring
from text.clean import clean, fold_text, plain_text
from text.numbers import digit_readings

Form = Callable[[str], str]

_WILDCARD = re.compile(r"(?<!\\)\*")
# Digits with marks between them. In brackets they are a list, however they are spaced.
_DIGIT_RUN = re.compile(r"(?<![\d(\[{.,])\d+(?: ?[.,] ?\d+)+")


def fitting_text(content: QuestionContent, typed: str) -> Answer | None:
    """The row that marks typed text. A slip is forgiven only if no row fits the text as it is."""
    text, rows = " ".join(clean(typed).split()), list(content.answers)
    if not fold_text(text):
        return None
    if content.scoring not in (Scoring.PANDU, Scoring.GIFT):
        form: Form = str if content.scoring == Scoring.MOODLE_CASE else str.lower
        return next((row for row in rows if _fits(row, text, form)), None)
    if content.scoring == Scoring.PANDU:
        rows.sort(key=lambda row: (1, 0) if _has_wildcard(row) else (0, -row.credit))
    specific = list(takewhile(lambda row: not is_catch_all(row), rows))
    return _closest(specific, text) or next(filter(is_catch_all, rows), None)


def is_catch_all(row: Answer) -> bool:
    return not row.text.strip("* ")


def _closest(rows: Sequence[Answer], text: str) -> Answer | None:
    # Without its spaces, a pattern would be found inside and across other words.
    exact = [row for row in rows if not _has_wildcard(row)]
    for candidates, form in ((rows, str.lower), (rows, fold_text), (exact, _without_spaces)):
        # A phone ends a line with a full stop unasked.
        for given in (text, text.removesuffix(".")):
            if fitting := [row for row in candidates if _fits(row, given, form)]:
                twins = [row for row in fitting if form(row.text) == form(fitting[0].text)]
                return _among_twins(twins, given)
    return None


def _among_twins(rows: Sequence[Answer], text: str) -> Answer:
    """Choose among rows that differ only in what is forgiven. To their author, that counts."""
    as_written = (row for row in rows if _fits(row, text, plain_text))
    return next(as_written, None) or min(rows, key=lambda row: row.credit)


def _without_spaces(text: str) -> str:
    """Drop the spaces that part no numbers: "1 2" is not "12", and "1, 5" is not "1,5"."""
    words = _DIGIT_RUN.sub(_keep_apart, fold_text(text)).split()
    joined = ""
    for word in words:
        joined += " " * (joined[-1:].isnumeric() and word[0].isnumeric()) + word
    return joined


def _keep_apart(run: re.Match[str]) -> str:
    would_be_one = " " in run[0] and digit_readings(run[0].replace(" ", ""))
    return re.sub(r" ?([.,]) ?", "\\1\0", run[0]) if would_be_one else run[0]


def _has_wildcard(row: Answer) -> bool:
    return bool(_WILDCARD.search(row.text))


def _fits(row: Answer, typed: str, form: Form) -> bool:
    """Match text to a row with `*`. A regex would take time exponential in the stars."""
    parts = [part.replace("\\*", "*") for part in _WILDCARD.split(" ".join(row.text.split()))]
    text = form(typed)
    if len(parts) == 1:
        return text == form(parts[0])
    # The bars keep a space beside a star from being trimmed.
    first, *middle, last = (form(f"|{part}|")[1:-1] for part in parts)
    if not text.startswith(first):
        return False
    rest = text.removeprefix(first)
    for part in middle:
        if (place := rest.find(part)) < 0:
            return False
        rest = rest[place + len(part) :]
    return rest.endswith(last)
