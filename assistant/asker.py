"""Who is asking, and in what setting."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.utils import timezone, translation

from assistant.language import reply_language
from courses.api import Overview, cohort_for, material_version, overview
from courses.models import Cohort
from memory.models import Turn


class Asker:
    """The student of a turn. Tools act as this person, and can be given no other."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.student, self.course = turn.conversation.student, turn.conversation.course
        self.language, self.zone = reply_language(turn), self.student.zone_in(self.course)

    @cached_property
    def cohort(self) -> Cohort:
        return cohort_for(self.student, self.course)

    def material(self) -> str:
        return material_version(self.student, self.course)

    def overview(self) -> Overview:
        return overview(self.student, self.cohort)

    @contextmanager
    def addressed(self) -> Iterator[None]:
        """Words are in their language meanwhile, and times in their zone."""
        with translation.override(self.language), timezone.override(self.zone):
            yield
