from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BudgetsConfig(AppConfig):
    name = "budgets"
    verbose_name = _("Budget")

    def ready(self) -> None:
        """Importing it registers `fallbacks/` with the course folder's reader."""
        import_module("budgets.fallbacks.folder")
