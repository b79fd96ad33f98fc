import mimetypes

from django.apps import AppConfig


class PanduConfig(AppConfig):
    name = "pandu"

    def ready(self) -> None:
        import pandu.celery  # noqa: F401  (configures the broker for every `shared_task`)

        # Python 3.11 knows it only from /etc/mime.types, which a small system lacks.
        mimetypes.add_type("image/webp", ".webp")
