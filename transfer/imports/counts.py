"""Count what an import did, by comparing each kind of thing before and after it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Count as CountOf
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from courses.models import (
    Assignment,
    Attachment,
    Course,
    LessonImage,
    LikelyQuestion,
    PracticeCard,
    Question,
    Slot,
)
from formats.quizzes.quiz_file import SETTINGS

# Tuples of an id and whatever a change would show in.
Rows = Callable[[Course], QuerySet[Any, Any]]
Snapshot = dict[str, dict[int, int]]


@dataclass(frozen=True)
class Count:
    label: str
    new: int
    changed: int
    removed: int
    total: int


_KINDS: list[tuple[Any, Rows]] = []
_LIVE: list[tuple[Any, Rows]] = []


def register_count(label: Any, rows: Rows) -> None:
    _KINDS.append((label, rows))


def register_live(label: Any, rows: Rows) -> None:
    """Register what students can see of a kind, as tuples of an id and a name."""
    _LIVE.append((label, rows))


def live_rows(course: Course) -> dict[tuple[str, int], str]:
    """Name all that students can see, so that a report can tell what an import takes away."""
    return {(str(e), pk): f"{e}: {name}" for e, rows in _LIVE for pk, name in rows(course)}


def snapshot_rows(course: Course) -> Snapshot:
    return {
        str(label): {row[0]: hash(repr(row)) for row in rows(course).order_by().iterator()}
        for label, rows in _KINDS
    }


def compare_snapshots(before: Snapshot, after: Snapshot) -> list[Count]:
    """Count new, changed and removed rows of each kind that the course has or had."""
    return [
        Count(
            label,
            new=len(now.keys() - before[label].keys()),
            changed=sum(before[label].get(pk, state) != state for pk, state in now.items()),
            removed=len(before[label].keys() - now.keys()),
            total=len(now),
        )
        for label, now in after.items()
        if now or before[label]
    ]


register_count(
    _("Modules"),
    lambda course: course.modules.annotate(needs=CountOf("prerequisites")).values_list(
        "pk", "title", "needs"
    ),
)
register_count(
    _("Assignments"),
    lambda course: Assignment.objects.filter(course=course).values_list(
        "pk", "published", *(field.attname for field in Assignment._meta.local_fields[1:])
    ),
)
register_count(
    _("Pictures"),
    lambda course: LessonImage.objects.filter(lesson__course=course).values_list("pk", "file"),
)
register_count(
    _("Attachments"),
    lambda course: Attachment.objects.filter(lesson__course=course).values_list("pk", "file"),
)
register_count(
    _("Quizzes"),
    lambda course: course.quizzes.values_list("pk", "module", "title", "is_published", *SETTINGS),
)
register_count(
    _("Questions"),
    lambda course: Question.objects.filter(quiz__course=course).values_list(
        "pk", "name", "kind", "text", "answers", "feedback", "points", "lesson"
    ),
)
register_count(
    _("Glossary terms"), lambda course: course.glossary.values_list("pk", "term", "definition")
)
register_count(
    _("Verified answers"),
    lambda course: course.verified_answers.values_list(
        "pk", "question", "wordings", "answer", "lesson"
    ),
)
register_count(
    _("Likely questions"),
    lambda course: LikelyQuestion.objects.filter(lesson__course=course).values_list("pk"),
)
register_count(
    _("Practice cards"),
    lambda course: PracticeCard.objects.filter(lesson__course=course).values_list(
        "pk", "question", "answer", "proof", "state"
    ),
)
register_count(
    _("Sessions in the schedule"),
    # Its sequence rises with all else that people are told of.
    lambda course: Slot.objects.filter(cohort__course=course, is_cancelled=False).values_list(
        "pk", "sequence", "capacity"
    ),
)

register_live(
    _("Lessons"),
    lambda course: course.lessons.exclude(published=None).values_list("pk", "published__title"),
)
register_live(
    _("Quizzes"), lambda course: course.quizzes.filter(is_published=True).values_list("pk", "title")
)
register_live(_("Glossary terms"), lambda course: course.glossary.values_list("pk", "term"))
register_live(
    _("Verified answers"), lambda course: course.verified_answers.values_list("pk", "question")
)
register_live(
    _("Sessions in the schedule"),
    lambda course: Slot.objects.filter(cohort__course=course, is_cancelled=False).values_list(
        "pk", "title"
    ),
)
