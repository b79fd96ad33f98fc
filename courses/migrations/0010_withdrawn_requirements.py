"""Record what students worked on and is now unpublished, so that it is not new when it is back."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, Max, OuterRef


def store_withdrawn(apps: Any, schema_editor: Any) -> None:
    """A finished module stays so, unless its student had begun the item before they finished."""

    def rows(model: str) -> Any:
        return apps.get_model("courses", model).objects

    def withdraw(item: Any, work: Any, began: str, **ids: int) -> None:
        students = rows("Enrolment").filter(course=item.course_id, role="student")
        work = work.filter(user__in=students.values("user"), **ids)
        if (last := work.aggregate(last=Max(began))["last"]) is None:
            return
        row, is_new = rows("Requirement").get_or_create(
            module_id=item.module_id, defaults={"withdrawn_at": last}, **ids
        )
        earlier = work.filter(user=OuterRef("user"), **{f"{began}__lt": OuterRef("finished_at")})
        finished = rows("ModuleProgress").filter(module=item.module_id).exclude(finished_at=None)
        if is_new:
            row.excused.add(*finished.filter(~Exists(earlier)).values_list("pk", flat=True))

    for lesson in rows("Lesson").filter(kind="lesson", published=None).only("course", "module"):
        withdraw(lesson, rows("LessonProgress"), "began_at", lesson_id=lesson.pk)
    for quiz in rows("Quiz").filter(is_published=False, is_graded=True, is_required=True):
        withdraw(quiz, rows("Attempt"), "started_at", quiz_id=quiz.pk)


class Migration(migrations.Migration):
    dependencies = [("courses", "0009_upload_kind")]

    operations = [migrations.RunPython(store_withdrawn, migrations.RunPython.noop)]
