"""Installs software into the cache, once. Standard library only, for `run.py`."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pandu.console import SetupError, say
from pandu.console import gettext as _
from pandu.embedded.locks import Lock
from pandu.embedded.spawn import die_with_parent, python_environment


def install_once(base: Path, pins: Sequence[str], install: Callable[[Path], None]) -> Path:
    """Return the folder `base-HASH` that `install` filled for these pins.

    Installed programs embed their own path, so the folder can't be built aside and renamed.
    A marker written last tells a whole one from one that was interrupted.
    """
    digest = hashlib.sha256("\n".join(pins).encode()).hexdigest()[:12]
    folder = base.with_name(f"{base.name}-{digest}")
    marker = folder / ".complete"
    if marker.exists():
        return folder
    with _readable_by_all(), closing(_lock_for(folder)) as lock:
        if not lock.try_to_take():
            say(_("Waiting for another command that is installing the same software…"))
            lock.take()
        if not marker.exists():
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            marker.touch()
    return folder


def install_from_conda(prefix: Path, pins: Sequence[str], *libraries: Path) -> None:
    """Fill `prefix` from conda-forge. `libraries` says where py-rattler is, if not installed."""
    command = [sys.executable, "-m", "pandu.embedded.conda", str(prefix), *pins]
    run_installer(command, python_environment(*libraries))


def run_installer(command: Sequence[str | Path], environment: Mapping[str, str]) -> None:
    result = subprocess.run(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=2, preexec_fn=die_with_parent()
    )
    if result.returncode:
        raise SetupError(
            _(
                "The installation failed with status %(status)d. "
                "Check the network and the free disk space, then run the command again."
            )
            % {"status": result.returncode}
        )


def _lock_for(folder: Path) -> Lock:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        return Lock(folder.with_suffix(".lock"))
    except OSError as error:
        raise SetupError(
            _("Can't write to %(folder)s (%(reason)s). Set PANDU_CACHE to a folder of your own.")
            % {"folder": folder.parent, "reason": error.strerror}
        ) from error


@contextmanager
def _readable_by_all() -> Iterator[None]:
    """Create files that all may read: under root, another user runs PostgreSQL's programs."""
    previous = os.umask(0o022)
    try:
        yield
    finally:
        os.umask(previous)
