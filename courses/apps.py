from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CoursesConfig(AppConfig):
    name = "courses"
    verbose_name = _("Courses")

    def ready(self) -> None:
        """Importing these registers their tasks, and their files in a course folder."""
        tasks = ("mail", "mentoring.tasks", "quizzes.tasks", "uploads.tasks")
        parts = ("quizzes.folder", "tables.folder", "faq.folder", "likely_questions.folder")
        for name in (*tasks, *parts):
            import_module(f"courses.{name}")
