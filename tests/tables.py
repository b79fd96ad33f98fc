"""Empty and refill the test database in milliseconds, where a flush and an import take seconds."""

from functools import cache

from django.apps import apps
from django.db import connection, transaction

# Migrations fill these, and no test changes them.
FIXED = {"auth_group", "auth_permission", "django_content_type"}


def empty():
    _run("DELETE FROM {0}", _columns())


def keep_copy():
    with connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA IF EXISTS kept CASCADE; CREATE SCHEMA kept")
        for table in _columns():
            cursor.execute(f"SELECT FROM {table} LIMIT 1")
            if cursor.rowcount:
                cursor.execute(f"CREATE TABLE kept.{table} AS TABLE {table}")


def restore_copy():
    with connection.cursor() as cursor:
        cursor.execute("SELECT relname FROM pg_class WHERE relnamespace = 'kept'::regnamespace")
        kept = {name for (name,) in cursor}
    _run("INSERT INTO {0} ({1}) SELECT {1} FROM kept.{0}", kept & _columns().keys())


def _run(statement, tables):
    """Run it for each table, with its name and its columns, in one transaction."""
    statements = [statement.format(table, _columns()[table]) for table in sorted(tables)]
    # All rows go, or come back, together: checking each one's foreign keys is most of the work.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(";".join(["SET LOCAL session_replication_role = replica", *statements]))


@cache
def _columns():
    """Each table's columns that can be written."""
    return {
        meta.db_table: ",".join(f'"{f.column}"' for f in meta.concrete_fields if not f.generated)
        for meta in (each._meta for each in apps.get_models(include_auto_created=True))
        if meta.db_table not in FIXED
    }
