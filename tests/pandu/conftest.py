import shutil

import pytest

from tests.pandu.terminal import Terminal


@pytest.fixture
def terminal(tmp_path):
    with Terminal(tmp_path) as terminal:
        yield terminal


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    with Terminal(tmp_path_factory.mktemp("migrated")) as terminal:
        assert terminal.run("migrate").returncode == 0
    return terminal.home


@pytest.fixture
def used_terminal(terminal, migrated_home):
    """One whose site has been started before, which saves creating its tables."""
    shutil.copytree(migrated_home, terminal.home)
    return terminal
