"""The tables as the applied migrations left them, which may be older than the models."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]


@dataclass(frozen=True)
class Schema:
    migrations: frozenset[Migration]
    is_latest: bool
    tables: list[str]
    # Each a table and its column that names an upload.
    file_columns: list[tuple[str, str]]

    @classmethod
    def current(cls) -> Self:
        loader = MigrationLoader(connection)
        nodes = [node for node in loader.graph.nodes if node in loader.applied_migrations]
        state = loader.graph.make_state(nodes, real_apps=loader.unmigrated_apps)
        options = [model._meta for model in state.apps.get_models(include_auto_created=True)]
        stored = [meta for meta in options if meta.managed and not meta.proxy]
        record = [MigrationRecorder.Migration._meta.db_table] if nodes else []
        return cls(
            migrations=applied_migrations(),
            is_latest=len(nodes) == len(loader.graph.nodes),
            tables=sorted({meta.db_table for meta in stored}.union(record)),
            file_columns=[
                (meta.db_table, str(field.column))
                for meta in stored
                for field in meta.local_fields
                if isinstance(field, models.FileField)
            ],
        )


def applied_migrations() -> frozenset[Migration]:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def migrate_to(migrations: Iterable[Migration] | None = None) -> None:
    """Apply these migrations, or all of them, inside the caller's transaction."""
    # A table can't be altered while checks of its rows are still put off.
    executor = MigrationExecutor(connection, lambda *progress: connection.check_constraints())
    graph = executor.loader.graph
    targets = graph.leaf_nodes() if migrations is None else sorted(migrations)
    needed = dict.fromkeys(step for key in targets for step in graph.forwards_plan(key))
    done = executor.loader.applied_migrations
    if plan := [(executor.loader.get_migration(*key), False) for key in needed if key not in done]:
        executor.migrate(targets, plan)
