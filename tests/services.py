"""A pytest plugin that gives the run real servers of its own, and none of the developer's settings.

It is loaded with `-p`, because a conftest would come after Django has read its settings.
"""

import os
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import pytest

from pandu.console import SetupError
from pandu.embedded.services import temporary_site
from tests.paths import CHECKOUT

KEPT = {"PANDU_BROWSER", "PANDU_CACHE"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only tests with no server and no model")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    for name in list(os.environ):
        if name.startswith(("PANDU_", "OPENAI_")) and name not in KEPT:
            del os.environ[name]
    os.environ["LANGUAGE"] = "en"
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    if early_config.known_args_namespace.quick:
        home = stack.enter_context(TemporaryDirectory(prefix="pandu-"))
        # With these, a test that reaches for a server or a model fails.
        os.environ.update(PANDU_HOME=home, DATABASE_URL="", REDIS_URL="")
        os.environ.update(PANDU_CACHE=os.devnull)
        return
    try:
        stack.enter_context(temporary_site())
    except SetupError as error:
        raise pytest.UsageError(str(error)) from error


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        items[:] = [item for item in items if _is_quick(item)]


def _is_quick(item):
    folder = item.path.relative_to(CHECKOUT / "tests").parts[0]
    return folder in ("formats", "content", "text") or item.get_closest_marker("quick")
