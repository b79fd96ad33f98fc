"""Build a query's SQL once: for a simple one, that takes longer than running it.

Only the statement is kept. The database answers anew each time.
"""

from collections.abc import Callable, Iterator
from copy import copy
from datetime import UTC, datetime, timedelta
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

MOST_SHAPES = 128

_STAND_INS: dict[type, Callable[[int], object]] = {
    int: lambda place: 2_000_000_000 + place,
    str: lambda place: f"<stand-in {place}>",
    UUID: lambda place: UUID(int=place + 1),
    datetime: lambda place: datetime(1000, 1, 1, tzinfo=UTC) + timedelta(days=place),
}


def precompiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Decorate a function that makes a queryset from its arguments alone, to return the rows.

    They are positional: numbers, texts, UUIDs, moments, None, or tuples that aren't empty. It may
    only pass them to filters that compare them as they are, and mustn't read the clock.
    """

    @lru_cache(MOST_SHAPES)
    def compile_for(shape: tuple[Any, ...]) -> tuple[QuerySet[Any, Row], Any, str, list[Any]]:
        stand_ins = _stand_in(shape, count())
        rows = build(*stand_ins)  # type: ignore[call-arg]
        compiler = rows.query.get_compiler(rows.db)
        sql, params = compiler.as_sql()
        flat = list(_flatten(stand_ins))
        is_frozen = any(isinstance(param, datetime) and param not in flat for param in params)
        if is_frozen or any(value not in params for value in flat):
            raise TypeError(f"{build.__name__} reads the clock, or alters or ignores an argument")
        places = [(flat.index(param) if param in flat else None, param) for param in params]
        return rows, compiler, sql, places

    @wraps(build)
    def fetch(*arguments: Any) -> list[Row]:
        template, compiled, sql, places = compile_for(_shape(arguments))
        flat = list(_flatten(arguments))
        params = tuple(param if place is None else flat[place] for place, param in places)
        # The compiler knows how to turn the columns into rows. Each thread has its connection.
        rows, compiler = template.all(), copy(compiled)
        compiler.connection, compiler.as_sql = connections[rows.db], lambda: (sql, params)
        vars(rows.query)["get_compiler"] = lambda *_args, **_options: compiler
        return list(rows)

    return fetch  # type: ignore[return-value]


def _shape(value: object) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_shape, value))
    if value is None:
        return None
    return next((kind for kind in _STAND_INS if isinstance(value, kind)), type(value))


def _stand_in(shape: Any, places: Iterator[int]) -> Any:
    if isinstance(shape, tuple):
        return tuple(_stand_in(part, places) for part in shape)
    return shape and _STAND_INS[shape](next(places))


def _flatten(values: tuple[Any, ...]) -> Iterator[object]:
    for value in values:
        if isinstance(value, tuple):
            yield from _flatten(value)
        elif value is not None:
            yield value
