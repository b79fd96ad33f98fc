from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Get a live connection. The pool's own check pauses ever longer after each dead one.

        A restart kills them all, and a request would time out before it came to a live one.
        """
        connection, pool = super().get_new_connection(conn_params), self.pool
        if pool is None:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection

    def chunked_cursor(self) -> Any:
        """The cursor of `iterator()`, which is on the server only within a transaction.

        Outside one, a pooler may send each fetch to another session.
        """
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
