"""What a student has done. It belongs to the person, so it moves with them to another cohort."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from courses.models.course import Module
from courses.models.lesson import Lesson


class LessonProgress(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lesson_progress", db_index=False
    )
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="progress")
    began_at = models.DateTimeField(default=timezone.now)
    opened_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "lesson"], name="one_progress_a_lesson")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.lesson}"


class ModuleProgress(models.Model):
    """A student's progress in a module. Once finished it stays so, whatever is added later."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="module_progress", db_index=False
    )
    module = models.ForeignKey(Module, models.CASCADE, related_name="progress")
    began_at = models.DateTimeField(default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "module"], name="one_progress_a_module")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.module}"
