"""`pandu COMMAND`: Django's command line, with the servers that the command needs."""

import os
import signal
import sys
from contextlib import ExitStack

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError
from django.utils import translation

from pandu import database, dotenv, outside
from pandu.console import SetupError, language, say
from pandu.console import gettext as _
from pandu.embedded.services import services, writable_home

NEED_NO_SERVERS = {
    *("help", "version", "--version", "check", "diffsettings", "spectacular", "startapp"),
    *("collectstatic", "findstatic", "compilemessages", "makemessages"),
}
# These see to the tables themselves, or must find them as they are.
NEED_NO_TABLES = {
    *("up", "dbshell", "makemigrations", "optimizemigration"),
    *("showmigrations", "sqlmigrate", "squashmigrations"),
}


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    _stop_on_signals()
    try:
        _run(command)
        sys.stdout.flush()
    except KeyboardInterrupt:
        # Being stopped is how `up` ends.
        sys.exit(0 if command == "up" else 128 + signal.SIGINT)
    except BrokenPipeError:
        # Python flushes standard output once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except (SetupError, ImproperlyConfigured, OperationalError, PermissionError) as error:
        if "--traceback" in sys.argv:
            raise
        say(_describe(error))
        sys.exit(1)


def _run(command: str) -> None:
    dotenv.load()
    outside.check_urls()
    writable_home()
    with ExitStack() as stack:
        if _needs_servers(command):
            _set_up_with_servers(command, stack)
        else:
            _set_up_django()
        execute_from_command_line()


def _needs_servers(command: str) -> bool:
    arguments = {argument.partition("=")[0] for argument in sys.argv[1:]}
    if arguments & {"-h", "--help"}:
        return False
    return command not in NEED_NO_SERVERS or "--database" in arguments


def _set_up_with_servers(command: str, stack: ExitStack) -> None:
    outside_database, outside_redis = os.environ.get("DATABASE_URL"), os.environ.get("REDIS_URL")
    stack.enter_context(services())
    _set_up_django()
    if outside_database:
        outside.check_database()
    if outside_redis:
        outside.check_redis()
    if command == "migrate":
        stack.enter_context(database.migrating())
    elif command in get_commands() and command not in NEED_NO_TABLES:
        database.migrate_if_needed(may_upgrade=not outside_database)


def _set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pandu.settings")
    django.setup()
    translation.activate(language())


def _stop_on_signals() -> None:
    """Unwind as on Ctrl-C, so that the command stops what it started."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under `nohup`
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def _describe(error: Exception) -> str:
    if isinstance(error, OperationalError):
        return _("The database failed: %(reason)s") % {"reason": database.first_line(error)}
    return str(error)
