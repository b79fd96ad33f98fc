"""Store likely questions, and have the index follow."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from courses.likely_questions.reading import QuestionRow
from courses.models import Course, LikelyQuestion
from courses.search.indexing import cut_lesson


@dataclass(frozen=True)
class Tally:
    new: int
    unchanged: int
    removed: int


@transaction.atomic
def store_likely_questions(
    course: Course, by_lesson: Mapping[int, list[QuestionRow]], removes_others: bool, indexes: bool
) -> Tally:
    """A question that is already stored is left alone, and so keeps its vector."""
    wanted = dict.fromkeys(
        (lesson_id, row.heading, row.text) for lesson_id, rows in by_lesson.items() for row in rows
    )
    questions = LikelyQuestion.objects.filter(lesson__course=course)
    stored = {
        (lesson_id, heading, text): pk
        for pk, lesson_id, heading, text in questions.values_list("pk", "lesson", "heading", "text")
    }
    new = [key for key in wanted if key not in stored]
    gone = [key for key in stored if removes_others and key not in wanted]
    changed = course.lessons.filter(pk__in={lesson_id for lesson_id, *_rest in [*new, *gone]})
    # Locked as for publishing, or an editor's new version could be cut at the same time.
    lessons = list(changed.order_by("pk").select_for_update(no_key=True))
    questions.filter(pk__in=[stored[key] for key in gone]).only("pk").delete()
    LikelyQuestion.objects.bulk_create(
        (LikelyQuestion(lesson_id=pk, heading=heading, text=text) for pk, heading, text in new),
        batch_size=1000,
    )
    if indexes:
        for lesson in lessons:
            cut_lesson(lesson)
    return Tally(len(new), len(wanted) - len(new), len(gone))
