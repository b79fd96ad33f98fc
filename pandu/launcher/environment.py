"""The Python environments that `run.py` keeps in the cache."""

import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from pandu import folders
from pandu.console import SetupError, say
from pandu.console import gettext as _
from pandu.embedded.installs import install_from_conda, install_once, run_installer

CHECKOUT = folders.PACKAGE.parent
CONDA = CHECKOUT / "requirements-conda.txt"
RUNTIME = CHECKOUT / "requirements.txt"
PEERS = CHECKOUT / "requirements-peers.txt"
DEVELOPMENT = CHECKOUT / "requirements-dev.txt"


def runtime() -> Path:
    """Install Python with everything that the site needs, and return its prefix."""

    def install(prefix: Path) -> None:
        say(_("Preparing Pandu in %(folder)s. This happens once.") % {"folder": prefix.parent})
        install_python(prefix)
        say(_("Installing the Python packages…"))
        _install_pins(prefix, RUNTIME)

    return install_once(folders.cache() / "python", read_pins(CONDA) + read_pins(RUNTIME), install)


def development() -> Path:
    """Install the tools for tests and checks, and return their prefix."""
    return _layer("tools", DEVELOPMENT, _("Installing the development tools…"))


def peers() -> Path:
    """Install LangChain, which only `bench peers` needs, and return its prefix."""
    return _layer("peers", PEERS, _("Installing LangChain, to compare with…"))


def _layer(name: str, file: Path, announcement: str) -> Path:
    """Install packages in a layer of their own over the runtime."""
    base = runtime()

    def install(prefix: Path) -> None:
        say(announcement)
        options = ["--system-site-packages", "--without-pip"]
        run_installer([python(base), "-m", "venv", *options, prefix], environ_for(base))
        _install_pins(prefix, file)

    return install_once(folders.cache() / name, [base.name, *read_pins(file)], install)


def install_python(prefix: Path) -> None:
    [rattler] = [pin for pin in read_pins(RUNTIME) if pin.startswith("py-rattler==")]
    library = install_once(
        folders.cache() / "rattler",
        [rattler, sys.implementation.cache_tag],
        lambda target: _install_with_own_pip(rattler, target),
    )
    say(_("Installing Python and PyTorch (a download of about 350 MB)…"))
    install_from_conda(prefix, read_pins(CONDA), library)


def python(prefix: Path) -> Path:
    return prefix / "bin" / "python"


def environ_for(*prefixes: Path) -> dict[str, str]:
    """The environment that runs this checkout from these prefixes, without the user's packages."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONHOME"}
    path = [*(str(prefix / "bin") for prefix in prefixes), os.environ.get("PATH", os.defpath)]
    return inherited | {
        "PATH": os.pathsep.join(path),
        "PYTHONPATH": str(CHECKOUT),
        "PYTHONNOUSERSITE": "1",
        "PYTHONSAFEPATH": "1",
    }


def read_pins(file: Path) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in file.read_text().splitlines())
    return [line for line in lines if line]


def pip_install(interpreter: Path, *arguments: str | Path) -> None:
    options = ["--disable-pip-version-check", "--no-warn-script-location", "--no-user"]
    if not sys.stderr.isatty():
        options.append("-qq")  # errors only
    settings = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
    run_installer(
        [interpreter, "-m", "pip", "install", *options, *arguments], environ_for() | settings
    )


def _install_pins(prefix: Path, file: Path) -> None:
    # With no resolving, pip can't decide to fetch a CUDA build of PyTorch.
    pip_install(python(prefix), "--no-deps", "--requirement", file)


def _install_with_own_pip(pin: str, target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip_install(_python_with_pip(Path(scratch)), "--target", target, pin)


def _python_with_pip(scratch: Path) -> Path:
    if subprocess.run([sys.executable, "-m", "venv", scratch], capture_output=True).returncode == 0:
        return python(scratch)
    if find_spec("pip"):
        return Path(sys.executable)
    raise SetupError(
        _(
            "This Python has neither venv nor pip. Install one of them "
            "(on Debian or Ubuntu: apt install python3-venv), then run the command again."
        )
    )
