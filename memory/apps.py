from importlib import import_module

from django.apps import AppConfig


class MemoryConfig(AppConfig):
    name = "memory"

    def ready(self) -> None:
        from budgets.api import register_summary_wait
        from courses.progress.last_active import register_activity_source
        from memory.models import Summary
        from memory.models.conversations import last_asked

        import_module("memory.tasks")
        register_summary_wait(Summary.objects.longest_wait)
        register_activity_source(last_asked)
