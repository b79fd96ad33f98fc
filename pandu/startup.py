"""Runs Django's command line with the servers and tables that the command needs."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import django
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import OperationalError
from django.utils import translation

from pandu import database, outside
from pandu.config import dotenv
from pandu.console import SetupError, language, say
from pandu.console import gettext as _
from pandu.embedded.services import services, writable_home
from pandu.upgrade import back_up_if_migrating, migrate_if_needed

NEED_NO_SERVERS = {
    *("help", "version", "--version", "check", "diffsettings", "spectacular", "startapp"),
    *("collectstatic", "findstatic", "compilemessages", "makemessages"),
}
# These migrate the tables themselves, or must find them as they are.
NEED_NO_TABLES = {
    *("prepare_site", "migrate", "dbshell", "makemigrations", "optimizemigration"),
    *("showmigrations", "sqlmigrate", "squashmigrations", "backup", "restore"),
}


def run(command: str) -> None:
    dotenv.load()
    outside.check_urls()
    writable_home()
    if command == "up" and _needs_servers(command):
        with services():  # and without Django's apps, which only its children need
            load_command_class("pandu", command).run_from_argv(sys.argv)
        return
    try:
        with _with_servers(command) if _needs_servers(command) else _without_servers():
            execute_from_command_line()
    except ImproperlyConfigured as error:
        raise SetupError(str(error)) from error
    except OperationalError as error:
        raise SetupError(
            _("The database failed: %(reason)s") % {"reason": database.first_line(error)}
        ) from error


def _needs_servers(command: str) -> bool:
    arguments = {argument.partition("=")[0] for argument in sys.argv[1:]}
    if arguments & {"-h", "--help"}:
        return False
    return command not in NEED_NO_SERVERS or "--database" in arguments


@contextmanager
def _with_servers(command: str) -> Iterator[None]:
    outside_database, outside_redis = os.environ.get("DATABASE_URL"), os.environ.get("REDIS_URL")
    if command == "serve":
        outside.check_shared_settings()
    with services():
        _set_up_django()
        # `doctor` reports on outside servers itself, and changes nothing on them.
        leaves_database = command == "doctor" and outside_database
        if outside_database and not leaves_database:
            outside.check_database()
        if outside_redis and command != "doctor":
            _check_redis(is_needed=command != "serve")
        if command in get_commands() and command not in NEED_NO_TABLES and not leaves_database:
            migrate_if_needed(may_upgrade=not outside_database)
        with _migrating() if command == "migrate" else nullcontext():
            yield


def _check_redis(*, is_needed: bool) -> None:
    """Check Redis, and only warn unless it is needed: a site must be able to start without it."""
    try:
        outside.check_redis()
    except SetupError as error:
        if is_needed:
            raise
        say(str(error))


@contextmanager
def _migrating() -> Iterator[None]:
    arguments = set(sys.argv[2:])
    with database.migration_lock():
        if not arguments & {"--plan", "--check"}:
            back_up_if_migrating(may_go_back=bool(arguments & apps.app_configs.keys()))
        yield


@contextmanager
def _without_servers() -> Iterator[None]:
    _set_up_django()
    yield


def _set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pandu.settings")
    django.setup()
    # What is loaded by now stays, and the collector would walk through it again and again.
    gc.freeze()
    translation.activate(language())
