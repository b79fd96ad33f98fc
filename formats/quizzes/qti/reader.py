"""Read a QTI file into a `QuizFile`."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content.limits import MAX_ATTEMPTS, MAX_MINUTES
from formats.base.errors import LeftOutNote
from formats.base.xmltree import integer_of, parse_decimal, text_of
from formats.quizzes.lms_questions import MAX_READ, build_quiz, waive_pass_mark
from formats.quizzes.pictures import PictureFinder, no_pictures
from formats.quizzes.qti.items import metadata, read_item
from formats.quizzes.quiz_file import QuizFile, too_many_questions


@dataclass(frozen=True)
class ItemGroup:
    """Questions that stand together, or from which a number are drawn at random."""

    items: list[Element]
    # 0 for all of them.
    drawn: int = 0
    points: Decimal | None = None
    # The question bank that holds them, and the one item of it that is meant, if only one is.
    bank: str = ""
    entry: str = ""


def read_qti(root: Element, find: PictureFinder = no_pictures) -> QuizFile:
    if sum(1 for _item in root.iter("item")) > MAX_READ:
        raise too_many_questions()
    found = list(item_groups(root))
    parsed = [
        read_item(item, find).with_points(group.points) for group in found for item in group.items
    ]
    quiz = build_quiz(parsed, qti_settings(root))
    if root.find("assessment") is not None:
        waive_pass_mark(quiz)
    if len(root.findall("assessment")) > 1:
        quiz.notes.append(_("The questions of all its quizzes went into one quiz."))
    if any(0 < group.drawn < len(group.items) for group in found):
        quiz.notes.append(_("It drew some questions at random. Here all of them are asked."))
    if any(group.bank or group.entry for group in found):
        note = _("Left out: questions from a question bank that is not in the file.")
        quiz.notes.append(LeftOutNote(note))
    return quiz


def item_groups(parent: Element) -> Iterator[ItemGroup]:
    for child in parent:
        selection = child.find("selection_ordering/selection")
        drawn = integer_of(selection, "selection_number")
        bank = text_of(selection, "sourcebank_ref")
        points = parse_decimal(text_of(selection, ".//points_per_item"))
        if child.tag == "item":
            yield ItemGroup([child])
        elif child.tag in ("itemref", "bankentry_item"):
            entry = child.get("linkrefid") or child.get("item_ref") or "?"
            yield ItemGroup([], points=parse_decimal(child.get("points_possible")), entry=entry)
        elif child.tag == "section" and (drawn > 0 or bank):
            yield ItemGroup(list(child.iter("item")), max(drawn, 0), points, bank)
            yield from (inner for inner in item_groups(child) if not inner.items)
        elif child.tag in ("assessment", "objectbank", "section"):
            yield from item_groups(child)


def qti_settings(root: Element) -> dict[str, object]:
    if len(quizzes := root.findall("assessment") or root.findall("objectbank")) != 1:
        return {}
    fields = metadata(quizzes[0])
    title = " ".join((quizzes[0].get("title") or fields.get("bank_title", "")).split())[:200]
    settings = quiz_limits(fields.get("cc_maxattempts"), parse_decimal(fields.get("qmd_timelimit")))
    return settings | ({"title": title} if title else {})


def quiz_limits(attempts: str | None, minutes: Decimal | None) -> dict[str, object]:
    """The attempt and time limits. Anything out of range, like “unlimited” or -1, means none."""
    given = {
        "attempt_limit": (parse_decimal(attempts), MAX_ATTEMPTS),
        "time_limit": (minutes, MAX_MINUTES),
    }
    return {name: ceil(n) for name, (n, most) in given.items() if n and 0 < n <= most}
