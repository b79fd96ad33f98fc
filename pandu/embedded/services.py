"""Gives a command its PostgreSQL and Redis: the outside ones it was told of, or embedded ones."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pandu import folders
from pandu.console import SetupError
from pandu.console import gettext as _
from pandu.embedded.leases import shared_server
from pandu.embedded.postgres import Postgres
from pandu.embedded.programs import server_programs
from pandu.embedded.server import Server
from pandu.embedded.valkey import Valkey

EMBEDDED: dict[str, type[Server]] = {"DATABASE_URL": Postgres, "REDIS_URL": Valkey}


@contextmanager
def services() -> Iterator[None]:
    """Export DATABASE_URL and REDIS_URL for the duration. Enter it before settings are loaded."""
    home = writable_home()
    with ExitStack() as stack:
        for variable, kind in EMBEDDED.items():
            if not os.environ.get(variable):
                url = stack.enter_context(shared_server(kind(home, server_programs())))
                stack.enter_context(_exported(**{variable: url}))
        yield


@contextmanager
def temporary_site() -> Iterator[Path]:
    """An empty PANDU_HOME with servers of its own, whatever the environment names.

    For tests and benchmarks. Enter it before settings are loaded; it is deleted afterwards.
    """
    with (
        tempfile.TemporaryDirectory(prefix="pandu-") as home,
        _exported(PANDU_HOME=home, DATABASE_URL="", REDIS_URL=""),
        services(),
    ):
        yield folders.home()


def writable_home() -> Path:
    home = folders.home()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise SetupError(
            _("Can't write to %(folder)s (%(reason)s). Set PANDU_HOME to a folder of your own.")
            % {"folder": home, "reason": error.strerror}
        ) from error
    return home


@contextmanager
def _exported(**variables: str) -> Iterator[None]:
    previous = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(previous)
