"""Read a reply as labelled items. Lines are asked for, but a model may lay them out its own way."""

import json
import re
from collections.abc import Iterator

from text.clean import clean
from text.terms import split_words

# A label's letter, or "" for what has none, and the text.
Item = tuple[str, str]

_NAMES = {
    "Q": "q question questions likely_question likely_questions pertanyaan",
    "C": "c card card_question kartu front",
    "A": "a answer short_answer jawaban back",
    "P": "p proof bukti",
    "S": "s",
    "M": "m",
}
_LABELS = {name: label for label, names in _NAMES.items() for name in names.split()}
_NAME = "|".join(name.replace("_", "[ _]") for name in _LABELS)
# Models add bullets, numbers and bold to a label.
_LINE = re.compile(
    rf"[\W\d_]{{0,8}}({_NAME}) ?\d?\**(?::|(?<=\d)[.)]|$)(?:\*\*(?= |$))?(.*)", re.IGNORECASE
)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)]) (.+)")


def items_of(reply: str) -> Iterator[Item]:
    lines = [line for line in clean(reply).split("\n") if not line.lstrip().startswith("```")]
    try:
        return iter(list(_json_items(json.loads("\n".join(lines)))))
    except (ValueError, RecursionError):
        return _line_items(lines)


def _line_items(lines: list[str]) -> Iterator[Item]:
    """A label that stands alone is for the list or questions under it, or else the next line."""
    heading, is_first = "", False
    for line in filter(split_words, map(_one_line, lines)):
        if match := _LINE.fullmatch(line):
            label, text = _label(match[1]), match[2].strip()
            heading, is_first = "" if text else label, True
            if text:
                yield label, text
            continue
        bullet = _BULLET.fullmatch(line)
        if not (bullet or line.endswith("?") or (is_first and heading != "Q")):
            heading = ""
        yield heading, bullet[1] if bullet else line
        is_first = False


def _json_items(value: object, label: str = "") -> Iterator[Item]:
    if isinstance(value, dict):
        fields = [(_label(key), inner) for key, inner in value.items()]
        # A card's question comes before its answer and proof, whatever the keys' order.
        for own, inner in sorted(fields, key=lambda field: field[0] in ("A", "P")):
            yield from _json_items(inner, own)
    elif isinstance(value, list):
        for inner in value:
            yield from _json_items(inner, label)
    elif isinstance(value, str):
        yield from [(label, _one_line(value))] if label else _line_items(value.split("\n"))
    else:
        yield "", ""


def _label(name: str) -> str:
    return _LABELS.get(name.lower().replace(" ", "_"), "")


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())
