from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CoursesConfig(AppConfig):
    name = "courses"
    verbose_name = _("Courses")

    def ready(self) -> None:
        """Register the tasks that Celery doesn't find in `tasks.py`, and the hooks on models."""
        for name in (
            "assignments.storage",
            "certificates.issuance",
            "journal",
            "mail",
            "mentoring.tasks",
            "quizzes.tasks",
        ):
            import_module(f"courses.{name}")
