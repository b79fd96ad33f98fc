"""Dump and load rows as PostgreSQL's COPY text, which every version of it reads."""

from collections.abc import Iterator
from zipfile import ZipFile

from django.db import connection
from psycopg.sql import SQL, Composable, Identifier

from pandu.backups import archive
from pandu.backups.archive import Table

# Whatever a server's own settings are, values are written in full and nothing times out.
_SETTINGS = """
    SET LOCAL datestyle = 'ISO'; SET LOCAL intervalstyle = 'postgres';
    SET LOCAL extra_float_digits = 3; SET LOCAL row_security = off;
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0
"""
_COLUMNS = """
    SELECT attname, pg_sequence_last_value(pg_get_serial_sequence(%(table)s, attname)::regclass)
    FROM pg_attribute
    WHERE attrelid = %(table)s::text::regclass
        AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY attnum
"""


def prepare_transaction() -> None:
    with connection.cursor() as cursor:
        cursor.execute(_SETTINGS)


def run_on(statement: str, tables: list[str]) -> None:
    """Run a statement in which `{}` stands for the tables."""
    if tables:
        with connection.cursor() as cursor:
            cursor.execute(statement.format(_identifiers(tables).as_string()))


def dump(name: str, into: ZipFile) -> Table:
    with connection.cursor() as cursor:
        cursor.execute(_COLUMNS, {"table": Identifier(name).as_string()})
        last_numbers = dict(cursor.fetchall())
    columns = list(last_numbers)
    statement = SQL("COPY {} ({}) TO STDOUT").format(Identifier(name), _identifiers(columns))
    with connection.cursor() as cursor, cursor.copy(statement) as rows:
        sha256 = archive.add_member(into, f"tables/{name}", _in_chunks(iter(rows)))
    sequences = {column: last for column, last in last_numbers.items() if last is not None}
    return Table(name, columns, sequences, sha256)


def load(table: Table, source: ZipFile) -> None:
    name = Identifier(table.name)
    statement = SQL("COPY {} ({}) FROM STDIN").format(name, _identifiers(table.columns))
    with connection.cursor() as cursor:
        with cursor.copy(statement) as rows, source.open(table.member) as file:
            for chunk in archive.chunks_of(file):
                rows.write(chunk)
        # Not the highest id in the table: that of a deleted row must not be given out again.
        for column, last in table.sequences.items():
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [name.as_string(), column, last])


def _in_chunks(rows: Iterator[bytes | memoryview]) -> Iterator[bytes]:
    """Join rows into chunks, since compressing a row at a time is slow."""
    chunk = bytearray()
    for row in rows:
        chunk += row
        if len(chunk) >= archive.CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _identifiers(names: list[str]) -> Composable:
    return SQL(", ").join(map(Identifier, names))
