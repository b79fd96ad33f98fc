"""The verified answer that fits a student's message."""

from django.db.models import QuerySet

from common.precompiled import precompiled
from courses.models import Course, Lesson, User, VerifiedAnswer
from courses.search.question_match import best_match


def best_verified(
    reader: User, course: Course, message: str, least_score: float = 0
) -> VerifiedAnswer | None:
    """Find the answer that fits, the course's before the site's. With none, it costs one query."""
    entries = _readable_by(reader, _wordings_in(course.pk))
    for scope in (course.pk, None):
        samples = [(e.pk, text) for e in entries if e.course_id == scope for text in e.samples]
        found = best_match(message, [text for _pk, text in samples])
        if found and found[1] >= least_score:
            offered = VerifiedAnswer.objects.offered_in(course)
            whole = offered.select_related("lesson__published", "lesson__course")
            return whole.filter(pk=samples[found[0]][0]).first()
    return None


def _readable_by(reader: User, entries: list[VerifiedAnswer]) -> list[VerifiedAnswer]:
    if not (linked := {entry.lesson_id for entry in entries if entry.lesson_id}):
        return entries
    lessons = Lesson.objects.readable_by(reader).filter(pk__in=linked).order_by()
    readable = {None, *lessons.values_list("pk", flat=True)}
    return [entry for entry in entries if entry.lesson_id in readable]


@precompiled
def _wordings_in(course_id: int) -> QuerySet[VerifiedAnswer]:
    offered = VerifiedAnswer.objects.offered_in(course_id)
    return offered.only("course", "lesson", "question", "wordings")
