"""The programs of the embedded servers."""

import stat
from pathlib import Path

from pandu import folders
from pandu.console import gettext as _
from pandu.console import say
from pandu.embedded.installs import install_from_conda, install_once

# A new major version of PostgreSQL can't read an existing data folder.
POSTGRES_MAJOR = "18"
PINS = [f"postgresql=={POSTGRES_MAJOR}.6", "pgvector==0.8.1", "valkey-server==9.1.0"]


def server_programs() -> Path:
    """The folder with `postgres`, `valkey-server` and their tools, installed on first use."""
    cache = folders.cache()
    if folders.is_root() and not _open_to_others(cache):
        # PostgreSQL's user couldn't run them from there, and that folder isn't ours to open up.
        cache = Path(folders.ROOT_CACHE)
    return install_once(cache / "servers", PINS, _install) / "bin"


def _install(prefix: Path) -> None:
    say(_("Installing PostgreSQL and Valkey into %(folder)s…") % {"folder": prefix})
    install_from_conda(prefix, PINS)


def _open_to_others(folder: Path) -> bool:
    return all(
        step.stat().st_mode & stat.S_IXOTH for step in (folder, *folder.parents) if step.exists()
    )
