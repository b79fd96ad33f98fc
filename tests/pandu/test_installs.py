import os
import stat
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from pandu.embedded.installs import install_once
from pandu.launcher.environment import CHECKOUT, CONDA, DEVELOPMENT, RUNTIME, read_pins


def make(folder):
    folder.mkdir()  # fails on a second attempt, unless the first was cleared away


def test_same_pins_are_installed_once_and_changed_ones_again(tmp_path):
    calls = []

    def install(pin):
        return install_once(tmp_path / "x", [pin], lambda folder: calls.append(make(folder)))

    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(install, ["a==1"] * 4))

    assert (len(folders), len(calls)) == (1, 1)
    assert install("a==2") not in folders


def test_interrupted_installation_starts_afresh(tmp_path):
    def interrupted(folder):
        make(folder)
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        install_once(tmp_path / "x", [], interrupted)

    assert not (install_once(tmp_path / "x", [], make) / "half").exists()


def test_other_users_can_run_what_is_installed_under_a_strict_umask(tmp_path):
    previous = os.umask(0o077)
    try:
        folder = install_once(tmp_path / "cache" / "x", [], make)
    finally:
        os.umask(previous)

    assert folder.stat().st_mode & folder.parent.stat().st_mode & stat.S_IXOTH


def test_pins_satisfy_pyproject_and_bring_no_cuda():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    versions = {}
    for files, wanted in [
        ([CONDA, RUNTIME], project["dependencies"]),
        ([DEVELOPMENT], project["optional-dependencies"]["dev"]),
    ]:
        versions |= dict(pin.split("==") for file in files for pin in read_pins(file))
        for requirement in map(Requirement, wanted):
            version = versions.get(canonicalize_name(requirement.name))
            assert version, f"{requirement}: run `python3 run.py pin`"
            assert version in requirement.specifier
    assert not [name for name in versions if name.startswith(("torch", "nvidia", "cuda"))]
