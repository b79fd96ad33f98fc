from django.apps import AppConfig


class PanduConfig(AppConfig):
    name = "pandu"

    def ready(self) -> None:
        import pandu.celery  # noqa: F401  (configures the broker for every `shared_task`)
