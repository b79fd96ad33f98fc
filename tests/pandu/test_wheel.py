import subprocess
import sys
import zipfile

import pytest

from pandu.logs import PACKAGES
from tests.pandu.terminal import CHECKOUT

BUNDLED = ["templates", "static", "locale"]
FIND_BUNDLED = """
import django
django.setup()
from django.contrib.staticfiles import finders
from pandu import folders
print(folders.PACKAGE, folders.bundled("templates"), finders.find({static!r}), sep="\\n")
"""


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel").resolve()
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def files(folder):
    return {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def test_wheel_carries_every_file_that_the_site_reads(unpacked):
    for package in PACKAGES:
        assert files(CHECKOUT / package) <= files(unpacked / package)
    for name in BUNDLED:
        assert files(CHECKOUT / name) == files(unpacked / "pandu" / name) != set()
    assert (unpacked / "pandu/locale/id/LC_MESSAGES/django.mo").exists()
    assert (unpacked / "pandu/demo/course/course.yml").exists()


def test_wheel_finds_its_own_templates_and_static_files(unpacked, terminal):
    """`.ci/wheel` installs it, and asks it a question."""
    code = FIND_BUNDLED.format(static=min(files(CHECKOUT / "static")))

    result = subprocess.run(
        [sys.executable, "-c", code],
        cwd=terminal.folder,
        env=terminal.environment
        | {"PYTHONPATH": str(unpacked), "DJANGO_SETTINGS_MODULE": "pandu.settings"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )

    assert [line.startswith(str(unpacked)) for line in result.stdout.splitlines()] == [True] * 3
