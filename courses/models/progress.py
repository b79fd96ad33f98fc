"""What a student has done. It belongs to the person, so it moves with them to another cohort."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from courses.models.assignment import Assignment
from courses.models.course import Course, Module
from courses.models.lesson import Lesson
from courses.models.quiz import Quiz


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


class Requirement(models.Model):
    """An activity that a module asks for, or once did: one that comes back is not new."""

    module = models.ForeignKey(Module, models.CASCADE, related_name="requirements")
    lesson = models.ForeignKey(Lesson, models.CASCADE, null=True, related_name="+")
    quiz = models.ForeignKey(Quiz, models.CASCADE, null=True, related_name="+")
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="+")
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["module", "lesson"], name="one_requirement_a_lesson"),
            models.UniqueConstraint(fields=["module", "quiz"], name="one_requirement_a_quiz"),
            models.UniqueConstraint(
                fields=["module", "assignment"], name="one_requirement_an_assignment"
            ),
            models.CheckConstraint(
                condition=models.Q(lesson__isnull=False, quiz=None, assignment=None)
                | models.Q(lesson=None, quiz__isnull=False, assignment=None)
                | models.Q(lesson=None, quiz=None, assignment__isnull=False),
                name="one_activity_a_requirement",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.module}, {self.lesson or self.quiz or self.assignment}"


class ModuleProgress(models.Model):
    """A student's progress in a module. `courses.completion` keeps `finished_at` true."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="module_progress", db_index=False
    )
    module = models.ForeignKey(Module, models.CASCADE, related_name="progress")
    began_at = models.DateTimeField(default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(null=True)
    # What was added to the module after the student had earned its finish.
    excused = models.ManyToManyField(Requirement, related_name="excused")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "module"], name="one_progress_a_module")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.module}"


class CourseCompletion(models.Model):
    """A student has finished every module that asks for anything. `courses.completion` keeps it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="completions", db_index=False
    )
    course = models.ForeignKey(Course, models.CASCADE, related_name="completions")
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "course"], name="one_completion_a_course")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.course}"
