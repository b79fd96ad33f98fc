"""The id that ties a request's log lines together, also in the threads and tasks that it starts."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def with_request_id(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Carry the request id into another thread. Copying the context would bring the language."""
    inherited = request_id.get()

    def run(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        before = request_id.set(inherited)
        try:
            return function(*args, **kwargs)
        finally:
            request_id.reset(before)

    return run
