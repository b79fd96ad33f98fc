"""Log lines as JSON, with nothing in them that a person wrote and no secret.

An error's message and a library's arguments may quote anything, so they are left out unless they
are known to be harmless. gunicorn's master imports this before Django is set up.
"""

import json
import logging
import os
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote
from uuid import UUID

from common.tracing import request_id

PACKAGES = (
    *("pandu", "lms", "assistant", "memory", "budgets", "transfer"),
    *("courses", "formats", "content", "text", "common"),
)
LEVELS = ("info", "warning", "error")
HIDDEN = "[hidden]"

# By name, since importing them all would slow every start.
_HARMLESS_ERRORS = {
    "budgets.gateway.faults.ProviderFailed",
    "text.encoding.encoders.SearchModelError",
    "django.core.exceptions.ImproperlyConfigured",
    "kombu.exceptions.OperationalError",
    "pandu.console.SetupError",
    "pandu.backends.s3.BucketError",
    "psycopg.OperationalError",
    "redis.exceptions.ConnectionError",
    "redis.exceptions.TimeoutError",
    "builtins.ImportError",
}
_HARMLESS_ARGUMENTS = {"name", "id", "description"}  # of Celery's tasks
_FIELDS = ("method", "route", "status", "duration_ms")
_SECRET_NAME = re.compile(r"KEY|SECRET|PASSWORD|TOKEN|WEBHOOK")
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:([^/\s]+)@")
_SECRET_SHAPES = re.compile(
    r"(?<=://)[^/\s]+(?=@) | (?<=Bearer\ )\S+ | \bsk-[\w-]{8,} | \bpandu_[\w-]{43}"
    # gunicorn goes on to quote the request.
    r"| (?<=^Invalid\ request\ )(?s:.*)",
    re.VERBOSE,
)
_SHORTEST_SECRET = 8


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        task = _running_task()
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _without_secrets(_message(record)),
            "request_id": request_id.get() or (task and task_request_id(task)),
            "task": task and task.name,
            **{name: getattr(record, name, None) for name in _FIELDS},
            "errors": [_trace(error) for error in _causes(_error_of(record))] or None,
        }
        known = {name: value for name, value in line.items() if value is not None}
        return json.dumps(known, default=lambda value: HIDDEN)


def task_request_id(task: Any) -> str | None:
    """The id of the request that queued a task, or else the task's own."""
    return task.request.get("request_id") or task.request.id


def _running_task() -> Any:
    celery = sys.modules.get("celery")
    return (celery and celery.current_task) or None


def _message(record: logging.LogRecord) -> str:
    if record.name == "py.warnings" or record.name.startswith("django.security."):
        return _safe_prefix(record)
    is_ours = record.name.partition(".")[0] in PACKAGES
    template = record.msg if isinstance(record.msg, str) else _redact(record.msg, False)
    arguments: Any
    if isinstance(record.args, Mapping):
        arguments = {
            name: _redact(value, is_ours or name in _HARMLESS_ARGUMENTS)
            for name, value in record.args.items()
        }
    else:
        arguments = tuple(_redact(value, is_ours) for value in record.args or ())
    try:
        return str(template % arguments if arguments else template)
    except (TypeError, ValueError, KeyError):
        return str(template)


def _safe_prefix(record: logging.LogRecord) -> str:
    """Where a warning came from, or what Django refused. The rest quotes what was given."""
    if warning := re.match(r"\S+:\d+: \w+", record.getMessage()):
        return warning[0]
    return record.name.rpartition(".")[2]


def _redact(value: object, is_trusted: bool) -> object:
    if isinstance(value, BaseException):
        return _describe(value)
    return value if is_trusted or isinstance(value, int | float | UUID | None) else HIDDEN


def _describe(error: BaseException) -> str:
    kinds = [f"{kind.__module__}.{kind.__qualname__}" for kind in type(error).__mro__]
    name = kinds[0].removeprefix("builtins.")
    if state := getattr(error, "sqlstate", None):
        return f"{name}: SQLSTATE {state}"
    if _HARMLESS_ERRORS.intersection(kinds):
        return f"{name}: {error}"
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return f"{name}: {os.strerror(error.errno)}"
    return name


def _error_of(record: logging.LogRecord) -> BaseException | None:
    error = record.exc_info[1] if record.exc_info else None
    # Celery wraps a task's error.
    return getattr(error, "exc", error) if type(error).__module__ == "billiard.einfo" else error


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _trace(error: BaseException) -> dict[str, object]:
    frames = [
        f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return {"error": _without_secrets(_describe(error)), "frames": frames}


def _without_secrets(text: str) -> str:
    for secret in sorted(_secrets(), key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    return _SECRET_SHAPES.sub(HIDDEN, text)


def _secrets() -> Iterator[str]:
    for name in list(os.environ):
        if _SECRET_NAME.search(name):
            yield os.environ.get(name, "")
        elif name.endswith("_URL") and (found := _URL_PASSWORD.search(os.environ.get(name, ""))):
            yield from (found[1], unquote(found[1]))
