from importlib import import_module

from django.apps import AppConfig


class MemoryConfig(AppConfig):
    name = "memory"

    def ready(self) -> None:
        from budgets.api import register_summary_wait
        from memory.models import Summary

        import_module("memory.tasks")
        register_summary_wait(Summary.objects.longest_wait)
