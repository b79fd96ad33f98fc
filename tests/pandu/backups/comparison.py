import psycopg
from psycopg.sql import SQL, Identifier

from pandu import database


def rows(url=None):
    """Every row of every table as text, and where every sequence stands."""
    with psycopg.connect(url) if url else database.connect() as connection:
        names = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        query = SQL("SELECT t::text FROM {} t")
        found = {
            name: sorted(row for (row,) in connection.execute(query.format(Identifier(name))))
            for (name,) in names.fetchall()
        }
        used = "SELECT sequencename, last_value FROM pg_sequences WHERE last_value IS NOT NULL"
        return found, dict(connection.execute(used).fetchall())


def files(folder):
    return {
        str(each.relative_to(folder)): each.read_bytes()
        for each in folder.rglob("*")
        if each.is_file()
    }
