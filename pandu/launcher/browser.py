"""Finds or installs the browser that the tests drive."""

import os
import shutil
import subprocess
from pathlib import Path

from pandu import folders
from pandu.console import SetupError, say
from pandu.console import gettext as _
from pandu.launcher.environment import environ_for, python

# A whole browser builds its own interface for every window, which each test would wait for.
SHELL = "chromium-headless-shell"
NAMES = [SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
LAUNCH = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    playwright.chromium.launch().close()
"""


def find_browser(prefix: Path) -> str | None:
    """The path of a Chromium, or None for Playwright's own."""
    if chosen := os.environ.get("PANDU_BROWSER"):
        if not (path := shutil.which(chosen)):
            raise SetupError(_("PANDU_BROWSER=%(path)s is not a program.") % {"path": chosen})
        return str(Path(path).absolute())
    if path := browser_on_path():
        return path
    if _install_with_playwright(prefix):
        return None
    if folders.is_root() and shutil.which("apt-get") and _install_with_apt():
        return browser_on_path()
    raise SetupError(
        _(
            "The tests need a browser, and none could be installed. "
            "Install Chromium or Chrome, or set PANDU_BROWSER to its path."
        )
    )


def browser_on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def _install_with_playwright(prefix: Path) -> bool:
    def launches() -> bool:
        # A download can succeed and still lack the system libraries that it needs.
        command = [str(python(prefix)), "-c", LAUNCH]
        return subprocess.run(command, env=environ_for(prefix), capture_output=True).returncode == 0

    if launches():
        return True
    say(_("Downloading a browser for the tests…"))
    download = [str(python(prefix)), "-m", "playwright", "install", "--only-shell", "chromium"]
    return subprocess.call(download, env=environ_for(prefix), stdout=2) == 0 and launches()


def _install_with_apt() -> bool:
    say(_("Installing the system's Chromium for the tests…"))
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.call(["apt-get", "-qq", "update"], stdout=2)
    install = ["apt-get", "-qq", "install", "--yes", "--no-install-recommends"]
    return any(
        subprocess.call([*install, package], env=unattended, stdout=2) == 0 and browser_on_path()
        for package in (SHELL, "chromium")
    )
