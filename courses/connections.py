from django.db import connection


def release_connection() -> None:
    """Give the connection back to the pool, which is smaller than the number of open streams."""
    if not connection.in_atomic_block:
        connection.close()
