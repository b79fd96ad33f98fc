"""Version stamps for data, so that whatever was built from it can be found stale when read."""

import hashlib
from typing import Any

from django.db import connection
from django.db.models import QuerySet


def rows_version(*sets: QuerySet[Any]) -> str:
    """A hash that changes when a row joins or leaves one of the sets, or is written in any way."""
    selects, parameters = [], list[Any]()
    for number, rows in enumerate(sets):
        ids, params = rows.order_by().values("pk").query.sql_with_params()
        table = connection.ops.quote_name(rows.model._meta.db_table)
        # PostgreSQL stamps each row with the transaction that wrote it.
        selects.append(f"SELECT {number}, id::text, xmin::text FROM {table} WHERE id IN ({ids})")
        parameters += params
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(selects), parameters)
        return state_digest(sorted(cursor.fetchall()))


def state_digest(state: object) -> str:
    return hashlib.sha256(repr(state).encode()).hexdigest()[:32]
