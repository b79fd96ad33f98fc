"""Read a QTI file into a `QuizFile`."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content.limits import MAX_ATTEMPTS, MAX_MINUTES
from formats.base.errors import LeftOutNote
from formats.base.xmltree import integer_of, number_in, text_of
from formats.quizzes.lms_questions import MAX_READ, assemble
from formats.quizzes.qti.items import metadata, read_item
from formats.quizzes.quiz_file import QuizFile, too_many


@dataclass(frozen=True)
class Group:
    """Questions that stand together, or from which a number are drawn at random."""

    items: list[Element]
    # 0 for all of them.
    drawn: int = 0
    points: Decimal | None = None
    # The question bank that holds them, and the one item of it that is meant, if only one is.
    bank: str = ""
    entry: str = ""


def read_qti(root: Element) -> QuizFile:
    if sum(1 for _item in root.iter("item")) > MAX_READ:
        raise too_many()
    found = list(groups(root))
    readings = [read_item(item).worth(group.points) for group in found for item in group.items]
    quiz = assemble(readings, settings_of(root))
    if len(root.findall("assessment")) > 1:
        quiz.notes.append(_("The questions of all its quizzes went into one quiz."))
    if any(0 < each.drawn < len(each.items) for each in found):
        quiz.notes.append(_("It drew some questions at random. Here all of them are asked."))
    if any(each.bank or each.entry for each in found):
        note = _("Left out: questions from a question bank that is not in the file.")
        quiz.notes.append(LeftOutNote(note))
    return quiz


def groups(parent: Element) -> Iterator[Group]:
    for each in parent:
        selection = each.find("selection_ordering/selection")
        drawn, bank = (
            integer_of(selection, "selection_number"),
            text_of(selection, "sourcebank_ref"),
        )
        points = number_in(text_of(selection, ".//points_per_item"))
        if each.tag == "item":
            yield Group([each])
        elif each.tag in ("itemref", "bankentry_item"):
            entry = each.get("linkrefid") or each.get("item_ref") or "?"
            yield Group([], points=number_in(each.get("points_possible")), entry=entry)
        elif each.tag == "section" and (drawn > 0 or bank):
            yield Group(list(each.iter("item")), max(drawn, 0), points, bank)
            yield from (inner for inner in groups(each) if not inner.items)
        elif each.tag in ("assessment", "objectbank", "section"):
            yield from groups(each)


def settings_of(root: Element) -> dict[str, object]:
    if len(wholes := root.findall("assessment") or root.findall("objectbank")) != 1:
        return {}
    stated = metadata(wholes[0])
    title = " ".join((wholes[0].get("title") or stated.get("bank_title", "")).split())[:200]
    settings = limits(stated.get("cc_maxattempts"), number_in(stated.get("qmd_timelimit")))
    return settings | ({"title": title} if title else {})


def limits(attempts: str | None, minutes: Decimal | None) -> dict[str, object]:
    """Anything but a number in range, such as “unlimited” or -1, means no limit."""
    stated = {
        "attempt_limit": (number_in(attempts), MAX_ATTEMPTS),
        "time_limit": (minutes, MAX_MINUTES),
    }
    return {name: ceil(n) for name, (n, most) in stated.items() if n and 0 < n <= most}
