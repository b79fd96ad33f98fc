"""Where Pandu keeps its files. `run.py` imports this, so it needs only the standard library."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT_CACHE = "/var/cache/pandu"


def is_root() -> bool:
    return os.geteuid() == 0


def home() -> Path:
    """The data folder: what users stored, and so what must be backed up."""
    return _folder("PANDU_HOME", "/var/lib/pandu", "XDG_DATA_HOME", "~/.local/share")


def cache() -> Path:
    """Programs and converted models: everything here can be downloaded again."""
    return _folder("PANDU_CACHE", ROOT_CACHE, "XDG_CACHE_HOME", "~/.cache")


def backups() -> Path:
    """The backups that Pandu makes unasked."""
    return Path(os.environ.get("PANDU_BACKUP_FOLDER") or home() / "backups").expanduser().resolve()


def bundled(name: str) -> Path:
    """Templates, static files or translations: inside a wheel, or at the top of a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def _folder(setting: str, for_root: str, xdg_setting: str, xdg_default: str) -> Path:
    if chosen := os.environ.get(setting):
        return Path(chosen).expanduser().resolve()
    # PostgreSQL won't run as root, and the user it runs as can't enter root's home.
    if is_root():
        return Path(for_root)
    return Path(os.environ.get(xdg_setting) or xdg_default).expanduser() / "pandu"
