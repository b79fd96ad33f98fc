"""Keep what is learnt from examples on disk, for each set of examples and embedding model."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from dataclasses import fields
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

# A dataclass of arrays, which is stored without pickling.
T = TypeVar("T", bound="DataclassInstance")

logger = logging.getLogger(__name__)


def learnt(
    kind: type[T], train: Callable[[], T], folder: Path, model: str, sources: Iterable[Traversable]
) -> T:
    """`sources` are the folders of the data and code that decide the weights."""
    path = folder / f"{_digest(model, sources)}.npz"
    if stored := _read(kind, path):
        return stored
    trained = None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Processes that start together wait for the first, instead of all training.
        with FileLock(folder / "training.lock"):
            if stored := _read(kind, path):
                return stored
            _write(path, trained := train())
    except OSError as error:
        logger.warning("The %s are learnt again at each start: %s", folder.name, error)
    return trained or train()


def _digest(model: str, sources: Iterable[Traversable]) -> str:
    """So that an upgrade never meets stale weights."""
    digest = hashlib.sha256(model.encode())
    for folder in (*sources, files("courses.text"), files("courses.text") / "data"):
        for file in sorted(folder.iterdir(), key=str):
            if file.name.endswith((".py", ".yml", ".txt")):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _read(kind: type[T], path: Path) -> T | None:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return kind(**{each.name: arrays[each.name] for each in fields(kind)})
    except (OSError, EOFError, ValueError, KeyError, BadZipFile):
        return None


def _write(path: Path, trained: "DataclassInstance") -> None:
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, **{each.name: getattr(trained, each.name) for each in fields(trained)})
    draft.replace(path)
