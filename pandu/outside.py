"""Checks on the servers that DATABASE_URL and REDIS_URL name. No message repeats a URL."""

import os
import ssl
from urllib.parse import parse_qs, urlsplit

import redis
from django.conf import settings

from pandu import database
from pandu.console import SetupError
from pandu.console import gettext as _

SCHEMES = {"DATABASE_URL": ("postgres", "postgresql"), "REDIS_URL": ("redis", "rediss")}
SHARED = (*SCHEMES, "PANDU_SECRET_KEY")


def check_urls() -> None:
    if not _is_usable("DATABASE_URL"):
        raise SetupError(
            _(
                "DATABASE_URL must name a PostgreSQL database, as in "
                "postgres://USER:PASSWORD@HOST:5432/NAME with the password percent-encoded. "
                "Leave it unset to use the embedded one."
            )
        )
    if not _is_usable("REDIS_URL"):
        raise SetupError(
            _(
                "REDIS_URL must name a Redis server, as in "
                "redis://:PASSWORD@HOST:6379/0 with the password percent-encoded. "
                "Leave it unset to use the embedded one."
            )
        )
    _check_redis_authority()


def check_shared_settings() -> None:
    """Require the settings that all machines must share, or each would make up its own."""
    if missing := [name for name in SHARED if not os.environ.get(name)]:
        raise SetupError(
            _("`serve` needs %(names)s, the same in every process. Or use `up`, which needs none.")
            % {"names": ", ".join(missing)}
        )


def check_database() -> None:
    with database.connect() as connection:
        query = "SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"
        if not connection.execute(query).fetchone():
            raise SetupError(
                _("The PostgreSQL server in DATABASE_URL lacks pgvector. Install it there.")
            )


def check_redis() -> None:
    try:
        with redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5
        ) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:  # the last two: options in the URL
        raise SetupError(
            _("Can't use the server in REDIS_URL: %(reason)s") % {"reason": error}
        ) from error


def _check_redis_authority() -> None:
    """Check the file of a private CA, which the clients' own errors wouldn't name."""
    options = parse_qs(urlsplit(os.environ.get("REDIS_URL", "")).query)
    for file in options.get("ssl_ca_certs", []):
        try:
            ssl.create_default_context(cafile=file)
        except OSError as error:
            raise SetupError(
                _("ssl_ca_certs in REDIS_URL must name a file of PEM certificates: %(reason)s")
                % {"reason": error}
            ) from error


def _is_usable(variable: str) -> bool:
    if not (url := os.environ.get(variable)):
        return True
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return False
    # An unescaped "/", "?" or "#" in the password would make part of it show up as the address.
    misplaced = "@" in parts.path + parts.fragment + parts.query.partition("=")[0]
    return parts.scheme in SCHEMES[variable] and port != 0 and not misplaced
