"""Empty and refill the test database in milliseconds, where a flush and an import take seconds."""

from django.apps import apps
from django.db import connection, transaction

# Migrations fill these, and no test changes them.
FIXED = {"auth_group", "auth_permission", "django_content_type"}


def empty():
    _run("DELETE FROM {0}")


def keep_copy():
    with connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA IF EXISTS kept CASCADE; CREATE SCHEMA kept")
    _run("CREATE TABLE kept.{0} AS TABLE {0}")


def restore_copy():
    _run("INSERT INTO {0} ({1}) SELECT {1} FROM kept.{0}")


def _run(statement):
    """Run it for each table, with its name and the columns that can be written."""
    tables = {
        meta.db_table: ",".join(
            f'"{f.column}"' for f in meta.local_concrete_fields if not f.generated
        )
        for meta in (each._meta for each in apps.get_models(include_auto_created=True))
        if meta.db_table not in FIXED
    }
    # Foreign keys are checked at the commit, so the order doesn't matter.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(";".join(statement.format(*table) for table in sorted(tables.items())))
