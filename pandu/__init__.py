"""Wiring: settings, URLs, the Celery app, the console script and the embedded services."""
