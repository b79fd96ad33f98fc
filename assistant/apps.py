from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AssistantConfig(AppConfig):
    name = "assistant"
    verbose_name = _("Assistant")

    def ready(self) -> None:
        """Import the modules that register tools, rule vocabulary and erasure with lower layers."""
        import_module("assistant.tools")
        import_module("assistant.answers.templates")
        import_module("assistant.handlers.rules")
        import_module("assistant.privacy.erasure")
        import_module("assistant.preparation.tasks")
