from collections.abc import Callable
from functools import cache, partial
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from common.admission import Gate, current_ticket
from text.encoding.cores import CORES

# Two more than the cores, which would idle while a query is on its way.
PLACES = CORES + 2


@cache
def gate_for(pool_size: int) -> Gate:
    """The process's queue. It leaves one connection for the health check."""
    return Gate(PLACES, max(pool_size - 1, 1))


class DatabaseWrapper(base.DatabaseWrapper):
    _leave: Callable[[], None] | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Wait for a place in the queue, and then take a connection. Raises `Overloaded`."""
        if self.pool is None:
            return super().get_new_connection(conn_params)
        if ticket := current_ticket():
            gate = gate_for(self.pool.max_size)
            self._leave = partial(gate.leave, gate.enter(ticket))
        try:
            return self._live_connection(conn_params, self.pool)
        except BaseException:
            self._leave_place()
            raise

    def _live_connection(self, conn_params: dict[str, Any], pool: Any) -> Any:
        """Get a live connection. The pool's own check pauses ever longer after each dead one.

        A restart kills them all, and a request would time out before it came to a live one.
        """
        connection = super().get_new_connection(conn_params)
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._leave_place()

    def _leave_place(self) -> None:
        leave, self._leave = self._leave, None
        if leave:
            leave()

    def chunked_cursor(self) -> Any:
        """The cursor of `iterator()`, which is on the server only within a transaction.

        Outside one, a pooler may send each fetch to another session.
        """
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
