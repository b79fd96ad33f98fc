"""A page's words, from its letters, with those that are raised, lowered or struck marked."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from formats.documents import marks
from formats.documents.layout import Box
from formats.documents.pdf.content import Line, join_words, script_mark
from formats.documents.pdf.fractions import join_fractions
from formats.documents.pdf.letters import Font, Letter
from formats.documents.symbols import spell_symbols

# The share of a rule that must lie over letters. A chart's grid crosses its labels by chance.
LEAST_STRUCK = 0.4
LARGEST_TYPE = 100

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi$|cmbx|sfbx")
_CODE = re.compile(r"(?i)courier|consolas|mono(?!type)|menlo|monaco|cmtt|sftt|code")
_SYMBOLS = re.compile(r"(?i)wingdings|dingbats|webdings")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_HALF = re.compile(f"([\ud800-\udbff])[{marks.ALL}]+")


class _Word(NamedTuple):
    letters: list[Letter]
    # Of each letter, and of the largest.
    fonts: list[Font]
    font: Font


def read_words(letters: Iterable[Letter], rules: list[Box]) -> tuple[list[Line], set[Box]]:
    """The words in the order of writing, and the rules that are strikes or fractions' bars.

    Slanted text is a watermark, and is left out.
    """
    letters, bars = join_fractions(list(letters), rules, _spell)
    rules = [rule for rule in rules if rule not in bars]
    words = [word for word in map(_with_fonts, _split(letters)) if not word.font.is_slanted]
    ordered = sorted(words, key=lambda word: word.font.baseline)
    crossed = {rule: boxes for rule in rules if (boxes := _crossed_by(rule, ordered))}
    struck = {box for boxes in crossed.values() for box in boxes}
    return [_line(word, struck) for word in words], {*crossed, *bars}


def _spell(letters: list[Letter]) -> str:
    return join_words([_line(_with_fonts(word), set()) for word in _split(letters)]).text


def _split(letters: Iterable[Letter]) -> Iterator[list[Letter]]:
    word: list[Letter] = []
    for letter in letters:
        if word and (letter.text.isspace() or _is_apart(word, letter.box)):
            yield word
            word = []
        if not letter.text.isspace():
            word.append(letter)
    if word:
        yield word


def _is_apart(word: list[Letter], box: Box) -> bool:
    first = word[0].box
    slack = first.height / 4
    is_on_line = box.top < first.bottom - slack and box.bottom > first.top + slack
    is_far = box.left > max(first.right, word[-1].box.right) + first.height
    return is_far or (word[-1].text == "-" and not is_on_line)


def _with_fonts(letters: list[Letter]) -> _Word:
    fonts = [letters[0].font()]
    for before, letter in pairwise(letters):
        shift = abs(letter.box.bottom - before.box.bottom) + abs(letter.box.top - before.box.top)
        fonts.append(fonts[-1] if shift < 0.3 else letter.font())
    return _Word(letters, fonts, max(fonts, key=lambda font: round(font.size)))


def _crossed_by(rule: Box, words: list[_Word]) -> list[Box]:
    """The letters that a rule strikes out. The words are sorted by their baselines."""
    y, crossed = (rule.top + rule.bottom) / 2, []
    start, end = (
        bisect_left(words, edge, key=lambda word: word.font.baseline)
        for edge in (y, y + LARGEST_TYPE / 2)
    )
    for word in words[start:end] if rule.width > 2 * rule.height else []:
        if 0.12 < (word.font.baseline - y) / max(word.font.size, 1) < 0.55:
            boxes = (letter.box for letter in word.letters)
            crossed += [box for box in boxes if rule.left < box.left + box.width / 2 < rule.right]
    return crossed if sum(box.width for box in crossed) > LEAST_STRUCK * rule.width else []


def _line(word: _Word, struck: set[Box]) -> Line:
    main, text = word.font, ""
    for letter, font in zip(word.letters, word.fonts, strict=True):
        script = "" if font is main else script_mark(font, main)
        signs = script + marks.STRUCK * (letter.box in struck)
        text += "".join(character + signs for character in letter.text) if signs else letter.text
    box = word.letters[word.fonts.index(main)].box
    return Line(
        left=word.letters[0].box.left,
        top=box.top,
        right=max(letter.box.right for letter in word.letters),
        bottom=box.bottom,
        text=_fix_glyphs(text, main.name),
        size=max(round(main.size, 1), 1),
        baseline=main.baseline,
        is_bold=bool(_BOLD.search(main.name)),
        is_code=bool(_CODE.search(main.name.replace("Unicode", ""))),
    )


def _fix_glyphs(word: str, font: str) -> str:
    if word == "\x7f" or (len(word) == 1 and _SYMBOLS.search(font)):
        return "•"
    if word.isascii():
        return word
    if "Symbol" in font:
        # Its minus is also Word's dash before an item.
        word = spell_symbols(word, "", "Symbol").replace("−", "-")
    if len(word) == 1 and unicodedata.category(word) == "Co":
        return "•"
    word = _HALF.sub(r"\1", word).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), word)
