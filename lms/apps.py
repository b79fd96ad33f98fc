from importlib import import_module

from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "lms"
    verbose_name = "LMS"

    def ready(self) -> None:
        """Register the webhooks' hook and tasks."""
        import_module("lms.webhooks.events")
