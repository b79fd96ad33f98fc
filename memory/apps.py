from django.apps import AppConfig


class MemoryConfig(AppConfig):
    name = "memory"

    def ready(self) -> None:
        from budgets.api import register_summary_wait
        from memory.models import Summary

        register_summary_wait(Summary.objects.longest_wait)
