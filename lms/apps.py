from importlib import import_module

from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "lms"
    verbose_name = "LMS"

    def ready(self) -> None:
        """Register the hooks and tasks of the webhooks, the LTI tool and the sync."""
        import_module("lms.webhooks.events")
        import_module("lms.lti.hooks")
        import_module("lms.sync.tasks")
