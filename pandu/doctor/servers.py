"""Checks of PostgreSQL, Redis, the worker and beat."""

from collections.abc import Iterator

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from redis import Redis, RedisError

from pandu import database, outside, pulse
from pandu.console import SetupError, program
from pandu.doctor.findings import Finding, fault, note, ok
from pandu.embedded.locks import is_held
from pandu.embedded.processes import wait_until

PGVECTOR = "SELECT default_version, installed_version FROM pg_available_extensions WHERE name = %s"
CONNECTIONS = (
    "SELECT count(*), current_setting('max_connections')::int FROM pg_stat_activity "
    "WHERE datname IS NOT NULL"
)
# A process that has only just started, or whose Redis has, gets time to show itself.
PATIENCE_SECONDS = pulse.EVERY_SECONDS + 2


def postgres() -> Iterator[Finding]:
    try:
        server = database.connect()
    except SetupError as error:
        yield fault(str(error), _("Start PostgreSQL, or correct DATABASE_URL."))
        return
    with server:
        version = server.info.parameter_status("server_version")
        available, installed = server.execute(PGVECTOR, ["vector"]).fetchone() or (None, None)
        used, most = server.execute(CONNECTIONS).fetchall()[0]
    if not available:
        yield fault(
            _("PostgreSQL %(version)s lacks pgvector.") % {"version": version},
            _("Install pgvector on that server, or turn it on at the database's host."),
        )
        return
    yield ok(f"{version}, pgvector {installed or available}")
    if used > 0.8 * most:
        yield note(
            _("%(used)d of its %(most)d connections are in use.") % {"used": used, "most": most},
            _("Raise max_connections, or lower PANDU_DATABASE_POOL."),
        )


def tables() -> Iterator[Finding]:
    executor = MigrationExecutor(connection)
    if database.unknown_migrations(executor.loader.applied_migrations):
        yield fault(
            _("A newer Pandu has migrated this database."),
            _("Use that release, or restore an earlier backup into an empty database."),
        )
    elif plan := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield fault(
            _("Migrations that are not applied: %(count)d.") % {"count": len(plan)},
            _("Run: %(command)s") % {"command": f"{program()} migrate"},
        )
    else:
        yield ok(_("Up to date"))


def redis() -> Iterator[Finding]:
    try:
        outside.check_redis()
    except SetupError as error:
        yield fault(str(error), _("Start Redis, or correct REDIS_URL."))
    else:
        yield ok(_("It answers"))


def is_up_running() -> bool:
    lock = settings.PANDU_HOME / "up" / "lock"
    return lock.exists() and is_held(lock)


def should_be_running() -> bool:
    """Whether the site should be up. A private one on embedded servers may just be stopped."""
    return settings.SECURE_SSL_REDIRECT or not database.is_embedded() or is_up_running()


def background() -> Iterator[Finding]:
    if not should_be_running():
        yield note(_("The site isn't running."), _("Run: %(command)s") % {"command": _up()})
        return
    wait_until(lambda: not _silent_duties(), PATIENCE_SECONDS)
    silent = _silent_duties()
    mend = _("Start `%(up)s`, or `%(serve)s`. If it is running, read its log.")
    if queues := [queue for queue in pulse.QUEUES if queue in silent]:
        yield fault(
            _("No worker takes tasks from: %(queues)s.") % {"queues": ", ".join(queues)},
            mend % {"up": _up(), "serve": f"{program()} serve worker"},
        )
    if pulse.BEAT in silent:
        yield fault(
            _("Beat isn't running, so nothing periodic happens, backups included."),
            mend % {"up": _up(), "serve": f"{program()} serve beat"},
        )
    if not silent:
        yield ok(_("Both are alive"))


def _silent_duties() -> list[str]:
    duties = [*pulse.QUEUES, pulse.BEAT]
    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=5) as client:
            return [duty for duty in duties if not pulse.is_alive(client, duty)]
    except RedisError:
        return duties


def _up() -> str:
    return f"{program()} up"
