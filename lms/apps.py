from importlib import import_module

from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "lms"
    verbose_name = "LMS"

    def ready(self) -> None:
        """Register the hooks and tasks of the webhooks and the LTI tool."""
        import_module("lms.webhooks.events")
        import_module("lms.lti.hooks")
