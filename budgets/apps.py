from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BudgetsConfig(AppConfig):
    name = "budgets"
    verbose_name = _("Budget")

    def ready(self) -> None:
        """Register `fallbacks/` as a part of the course folder."""
        import_module("budgets.fallbacks.folder")
