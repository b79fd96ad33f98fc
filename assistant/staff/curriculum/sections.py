"""The sections that an editor may point a group to, and "this section answers it"."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from content.markup.headings import written_path
from courses.models import Course, Lesson, Passage, QuestionOrigin
from courses.search.indexer import embed_pending, index_lesson


@dataclass(frozen=True)
class LessonSection:
    lesson_id: int
    # The lesson's title, and the headings down to the section.
    headings: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"{self.lesson_id}:{' > '.join(self.headings[1:])}"

    @property
    def title(self) -> str:
        return " › ".join(self.headings)


def sections_of(course: Course) -> list[LessonSection]:
    """The published lessons' sections, in reading order."""
    passages = Passage.objects.filter(lesson__in=Lesson.objects.filter(course=course))
    ordered = passages.order_by("lesson__module__position", "lesson__position", "pk")
    rows = ordered.values_list("lesson", "headings")
    return list(dict.fromkeys(LessonSection(pk, tuple(headings)) for pk, headings in rows))


def keep_as_likely(section: LessonSection, wordings: Sequence[str]) -> None:
    """Store reviewed wordings as a section's likely questions, searchable at once."""
    lessons = Lesson.objects.filter(pk=section.lesson_id)
    heading = written_path(section.headings)
    with transaction.atomic():
        # Locked as for publishing, or a new version could be cut at the same time.
        for lesson in lessons.order_by().select_for_update(no_key=True):
            for text in wordings:
                lesson.likely_questions.update_or_create(
                    heading=heading, text=text, defaults={"origin": QuestionOrigin.EDITOR}
                )
            index_lesson(lesson)
    embed_pending(lessons)
