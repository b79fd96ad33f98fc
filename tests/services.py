"""A pytest plugin that gives the run real servers of its own, and none of the developer's settings.

It is loaded with `-p`, because a conftest would come after Django has read its settings.
"""

import os
from contextlib import ExitStack

import pytest

from pandu.console import SetupError
from pandu.embedded.services import temporary_site

KEPT = {"PANDU_BROWSER", "PANDU_CACHE"}


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    for name in list(os.environ):
        if name.startswith(("PANDU_", "OPENAI_")) and name not in KEPT:
            del os.environ[name]
    os.environ["LANGUAGE"] = "en"
    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    try:
        stack.enter_context(temporary_site())
    except SetupError as error:
        raise pytest.UsageError(str(error)) from error
