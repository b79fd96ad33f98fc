"""Who is asking, and in what setting."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.urls import reverse
from django.utils import timezone, translation

from assistant.core.compaction import ratio_for
from assistant.voice.persona import Voice, sees_drafts, voice_for
from budgets.models import CourseBudget
from courses.access import cohort_for
from courses.assignments.entries import AssignmentEntry, assignment_entries
from courses.models import Cohort, Lesson
from courses.progress.overview import Overview, overview
from courses.search.index import CourseIndex
from courses.search.results import Quote
from memory.api import earlier_turns
from memory.models import Turn
from text.terms import language_of


class StudentContext:
    """The student of a turn. Tools act as this person, and can be given no other."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.student, self.course = turn.conversation.student, turn.conversation.course
        self.language, self.zone = reply_language(turn), self.student.zone_in(self.course)

    @cached_property
    def cohort(self) -> Cohort:
        return cohort_for(self.student, self.course)

    @cached_property
    def assignments(self) -> list[AssignmentEntry]:
        return assignment_entries(self.student, self.cohort)

    @cached_property
    def budget(self) -> CourseBudget:
        return CourseBudget.of(self.course.pk)

    @cached_property
    def ratio(self) -> float:
        """The compaction ratio, for both evidence and history."""
        return ratio_for(self.turn, float(self.budget.compaction_ratio))

    @cached_property
    def voice(self) -> Voice:
        return voice_for(self.student, self.course)

    @cached_property
    def draft(self) -> Lesson | None:
        """The open lesson, if this is its editor and it has text that isn't published."""
        lesson = self.turn.open_lesson
        is_edited = lesson and not (lesson.published and lesson.published.body == lesson.body)
        return lesson if is_edited and sees_drafts(self.student, self.course) else None

    @cached_property
    def index(self) -> CourseIndex:
        return CourseIndex(self.course, self.student)

    def refresh_index(self) -> None:
        """Drop the cached index, since what the student may read may have changed."""
        vars(self).pop("index", None)

    def material(self) -> str:
        draft = self.draft.body if self.draft else ""
        return self.index.material.version + draft

    def lesson_url(self, key: str) -> str:
        return reverse("lesson", args=[self.course.slug, key])

    def url_of(self, quote: Quote) -> str:
        return f"{self.lesson_url(quote.lesson_key)}#{quote.anchor}"

    def overview(self) -> Overview:
        return overview(self.student, self.cohort)

    @contextmanager
    def localised(self) -> Iterator[None]:
        """Activate the student's language and time zone."""
        with translation.override(self.language), timezone.override(self.zone):
            yield


MESSAGES_LOOKED_BACK = 12


def reply_language(turn: Turn) -> str:
    """The message's language, or the conversation's for one like "ok", or else the course's."""
    if (language := language_of(turn.message, default="")) or turn.number == 1:
        return language or turn.conversation.course.language
    earlier = earlier_turns(turn).values_list("message", flat=True)[:MESSAGES_LOOKED_BACK]
    languages = (language_of(message, default="") for message in earlier)
    return next(filter(None, languages), turn.conversation.course.language)
