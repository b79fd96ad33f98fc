import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pandu.settings")

app = Celery("pandu")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Without this, a task queued from another thread would go to Celery's own default broker.
app.set_default()
