"""Which release of Pandu this is."""

import re
import tomllib
from importlib import metadata

from pandu import folders


def release() -> str:
    """A checkout isn't installed, so it has no package metadata of its own."""
    project = folders.PACKAGE.parent / "pyproject.toml"
    if (folders.PACKAGE.parent / "run.py").exists() and project.exists():
        return tomllib.loads(project.read_text())["project"]["version"]
    return metadata.version("pandu")


def is_newer(other: str) -> bool:
    return _numbers(other) > _numbers(release())


def _numbers(version: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d{1,9}", version)[:3]]
