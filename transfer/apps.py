from importlib import import_module

from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        """Register the uploads' tasks, and the parts of a course folder in the order of storing."""
        for name in (
            "uploads.tasks",
            "parts.quizzes",
            "parts.tables",
            "parts.likely_questions",
            "parts.cards",
        ):
            import_module(f"transfer.{name}")
