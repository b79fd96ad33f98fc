"""Which release of Pandu this is."""

import re
import tomllib
from importlib import metadata

from pandu import folders


def release() -> str:
    """Read the version from the package's metadata or, in a checkout, from `pyproject.toml`."""
    project = folders.PACKAGE.parent / "pyproject.toml"
    if (folders.PACKAGE.parent / "run.py").exists() and project.exists():
        return tomllib.loads(project.read_text())["project"]["version"]
    return metadata.version("pandu")


def is_newer(other: str) -> bool:
    return _numbers(other) > _numbers(release())


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)[:3]]
