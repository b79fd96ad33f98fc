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
    _run("INSERT INTO {0} SELECT * FROM kept.{0}")


def _run(statement):
    tables = {each._meta.db_table for each in apps.get_models(include_auto_created=True)} - FIXED
    # Foreign keys are checked at the commit, so the order doesn't matter.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(";".join(statement.format(table) for table in sorted(tables)))
