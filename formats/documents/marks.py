"""Struck, raised and lowered characters in plain text, each followed by a combining mark.

Such text can be cut, joined and reordered like any other, until it is written as Markdown.
"""

import re

from content.markup.escape import escape_inline

STRUCK, RAISED, LOWERED, NOTE = "\u0336", "\u1dfe", "\u1dff", "\u1dfd"
ALL = STRUCK + RAISED + LOWERED + NOTE

_ANY = re.compile(f"[{ALL}]")
_FORMS = {STRUCK: "~~{}~~", NOTE: "[^{}]", RAISED: "<sup>{}</sup>", LOWERED: "<sub>{}</sub>"}


def mark(text: str, sign: str) -> str:
    return re.sub(rf"([^\s{ALL}])(?![{ALL}]*{sign})", rf"\1{sign}", text)


def unmarked(text: str) -> str:
    return _ANY.sub("", text)


def run_of(sign: str) -> re.Pattern[str]:
    """A pattern for characters in a row that have this mark."""
    letter = rf"[^\s{ALL}][{ALL}]*{sign}[{ALL}]*"
    return re.compile(f"({letter}(?:{' ?' * (sign != NOTE)}{letter})*)")


def as_markdown(text: str) -> str:
    sign = next((sign for sign in _FORMS if sign in text), None)
    if sign is None:
        return escape_inline(text)
    pieces = run_of(sign).split(text)
    written = [as_markdown(piece.replace(sign, "")) for piece in pieces]
    for n in range(1, len(pieces), 2):
        # Markdown doesn't read ~~ between a letter and punctuation.
        is_stuck = re.search(r"[^\s.,;:!?()]", pieces[n - 1][-1:] + pieces[n + 1][:1])
        written[n] = ("<s>{}</s>" if sign == STRUCK and is_stuck else _FORMS[sign]).format(
            written[n]
        )
        # One of these would make a footnote's mark a link or a definition.
        written[n] += "\\" * (sign == NOTE and written[n + 1].startswith(("(", ":")))
    return "".join(written)


def as_code(text: str) -> str:
    """The text for a code block, which can't show a line through it."""
    text = run_of(RAISED).sub(r"^\g<0>", run_of(STRUCK).sub("", text))
    return unmarked(run_of(LOWERED).sub(r"_\g<0>", text))
