"""Put a quiz together from question banks, and keep the questions that no quiz asks.

A quiz here asks everyone the same questions. One that drew them at random keeps its length with
the first of its pool, and the rest wait in a draft.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from formats.base.errors import LeftOutNote
from formats.packages.archives import Deadline
from formats.packages.plan import Access, PackageQuiz
from formats.quizzes.lms_questions import ParsedQuestion


@dataclass(frozen=True)
class BankSlot:
    # Empty if the package lacks the question.
    pool: Sequence[Element]
    # How many are drawn at random. 0 asks them all.
    drawn: int = 0
    points: Decimal | None = None
    # The question's other versions, which must not be drawn beside it.
    versions: Sequence[Element] = ()


class QuestionPool:
    def __init__(self, read: Callable[[Element], ParsedQuestion], deadline: Deadline) -> None:
        self._read, self._deadline = read, deadline
        self._parsed: dict[Element, ParsedQuestion] = {}
        self.asked: set[Element] = set()

    def compose(self, slots: Sequence[BankSlot]) -> tuple[list[ParsedQuestion], list[str]]:
        """A quiz's questions, and the notes on them."""
        taken = {item for slot in slots if not slot.drawn for item in (*slot.pool, *slot.versions)}
        questions, missing, is_random = list[ParsedQuestion](), 0, False
        for slot in slots:
            chosen = self._draw(slot, taken) if slot.drawn else slot.pool
            taken.update(chosen)
            missing += max(slot.drawn, 1) - len(chosen) if slot.drawn or not chosen else 0
            is_random |= 0 < slot.drawn < len(slot.pool)
            questions += [self._parse(question).with_points(slot.points) for question in chosen]
        self.asked |= taken
        notes: list[str] = []
        if is_random:
            notes.append(
                _("It drew questions at random. Here everyone gets the first of its pool.")
            )
        if missing:
            note = _("Questions that it asks for but the package does not hold: %(count)d.")
            notes.append(LeftOutNote(note % {"count": missing}))
        return questions, notes

    def spare(self, key: str, title: str, pool: Iterable[Element]) -> list[PackageQuiz]:
        """A draft of what no quiz asks, if there is any. Call it after the last `compose`."""
        asked = {self._parse(question).content for question in self.asked} - {None}
        questions = [self._parse(question) for question in pool if question not in self.asked]
        rest = [question for question in questions if question.content not in asked]
        return [PackageQuiz(key, title, Access(is_draft=True), rest, is_bank=True)] if rest else []

    def _draw(self, slot: BankSlot, taken: set[Element]) -> Sequence[Element]:
        free = [question for question in slot.pool if question not in taken]
        if len(free) <= slot.drawn:
            return free
        usable = (question for question in free if self._parse(question).content)
        return list(islice(usable, slot.drawn)) or free[: slot.drawn]

    def _parse(self, question: Element) -> ParsedQuestion:
        self._deadline.check()
        if question not in self._parsed:
            # A line's number means nothing to someone who never sees the file.
            self._parsed[question] = replace(self._read(question), line=0)
        return self._parsed[question]
