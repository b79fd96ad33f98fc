"""Wiring: settings, URLs, the Celery app, the console script and the embedded services."""

import gc

# At Python's default of 700, collecting takes a fifth of a start and a third of a migration.
gc.set_threshold(50_000)
