"""Find stacked fractions. Read line by line, they would be two loose numbers, or one struck."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import takewhile

from formats.documents import marks
from formats.documents.layout import Box, bounds_of
from formats.documents.pdf.letters import Font, Letter

# In letters, of what stands above or below the bar.
LONGEST_PART = 80

_ONE_TERM = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[^\W\d]+")


def join_fractions(
    letters: list[Letter], rules: list[Box], spell: Callable[[list[Letter]], str]
) -> tuple[list[Letter], set[Box]]:
    """Make each fraction one letter, such as "(a + b)/(2a)". Also give the rules that were bars."""
    level = sorted((rule for rule in rules if rule.width > 2 * rule.height), key=_middle)
    inked = [n for n, letter in enumerate(letters) if not letter.text.isspace()] if level else []
    joined: list[Letter] = []
    bars: set[Box] = set()
    done = 0
    for place in range(1, len(inked)):
        upper, lower = letters[inked[place - 1]].box, letters[inked[place]].box
        if not 0.5 * upper.height < _middle(lower) - _middle(upper) < 2.5 * upper.height:
            continue
        start, end = (bisect_left(level, _middle(box), key=_middle) for box in (upper, lower))
        for bar in level[start:end]:
            before = (n for n in reversed(inked[max(place - LONGEST_PART, 0) : place]) if n >= done)
            above = _along(bar, letters, before, -1)[::-1]
            below = _along(bar, letters, inked[place : place + LONGEST_PART], 1)
            parts = [letters[e[0] : e[-1] + 1] for e in (above, below) if e]
            if len(parts) < 2 or not _fits(bar, parts) or _is_in_grid(bar, rules):
                continue
            ends = (place - len(above) - 1, place + len(below))
            beside = [letters[inked[n]] for n in ends if 0 <= n < len(inked)]
            beside = [letter for letter in beside if _is_on_axis(bar, letter.font())]
            # With no line of text around it, a bar that touches its letters is an underline.
            font = parts[0][0].font()
            if beside or _middle(bar) - font.baseline > 0.2 * font.size:
                joined += [*letters[done : above[0]], _fraction(bar, parts, beside, spell)]
                done = below[-1] + 1
                bars.add(bar)
                break
    return joined + letters[done:], bars


def _middle(box: Box) -> float:
    return (box.top + box.bottom) / 2


def _along(bar: Box, letters: list[Letter], places: Iterable[int], side: int) -> list[int]:
    """The first of these places whose letters stand just above (-1) or below (1) the bar."""

    def is_along(place: int) -> bool:
        box = letters[place].box
        is_near = 0 < side * (_middle(box) - _middle(bar)) < 1.6 * box.height
        return is_near and bar.left < box.left + box.width / 2 < bar.right

    return list(takewhile(is_along, places))


def _fits(bar: Box, parts: list[list[Letter]]) -> bool:
    """Whether both parts are centred on the bar, and it is as wide as the wider."""
    boxes = [Box(**bounds_of([e.box for e in part if e.text.strip()])) for part in parts]
    slack = 0.6 * parts[0][0].font().size
    is_centred = all(abs(box.left + box.right - bar.left - bar.right) < slack for box in boxes)
    return is_centred and bar.width - max(box.width for box in boxes) < slack


def _is_on_axis(bar: Box, font: Font) -> bool:
    return 0.1 * font.size < font.baseline - _middle(bar) < 0.5 * font.size


def _is_in_grid(bar: Box, rules: list[Box]) -> bool:
    return any(
        rule.height > rule.width
        and rule.top - 1 < _middle(bar) < rule.bottom + 1
        and min(abs(rule.left - bar.left), abs(rule.right - bar.right)) < 1.5
        for rule in rules
    )


def _fraction(
    bar: Box, parts: list[list[Letter]], beside: list[Letter], spell: Callable[[list[Letter]], str]
) -> Letter:
    """The fraction as a letter on the line that its bar stands in."""
    text = "/".join(
        text if _ONE_TERM.fullmatch(marks.unmarked(text)) else f"({text})"
        for text in map(spell, parts)
    )
    font = parts[0][0].font()
    font = font._replace(baseline=_middle(bar) + 0.25 * font.size)
    for letter in beside:
        font = letter.font()
        # A digit just before it makes a mixed number, which 21/2 would not be.
        if letter.text.isalnum() and abs(bar.left - letter.box.right) < font.size / 3:
            text = f" {text}"
    top, bottom = font.baseline - 0.9 * font.size, font.baseline + 0.2 * font.size
    return Letter(text, Box(left=bar.left, top=top, right=bar.right, bottom=bottom), lambda: font)
