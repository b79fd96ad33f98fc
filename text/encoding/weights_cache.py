"""Keep fitted classifiers on disk, one for each set of examples and embedding model."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from dataclasses import fields
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from text.encoding.kernel_ridge import KernelRidge

logger = logging.getLogger(__name__)


def load_or_train(
    train: Callable[[], KernelRidge], folder: Path, key: str, sources: Iterable[Traversable]
) -> KernelRidge:
    """Read the weights, or fit and store them. `sources` hold the data and code behind them."""
    path = folder / f"{_digest(key, sources)}.npz"
    if stored := _read(path):
        return stored
    trained = None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Processes that start together wait for the first, instead of all training.
        with FileLock(folder / "training.lock"):
            if stored := _read(path):
                return stored
            _write(path, trained := train())
    except OSError as error:
        logger.warning("The %s are learnt again at each start: %s", folder.name, error)
    return trained or train()


def _digest(key: str, sources: Iterable[Traversable]) -> str:
    """A name that changes with any source, so that an upgrade never meets stale weights."""
    digest, text = hashlib.sha256(key.encode()), files("text")
    for folder in (*sources, text, text / "data", text / "encoding"):
        for file in sorted(folder.iterdir(), key=str):
            if file.name.endswith((".py", ".yml", ".txt")):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _read(path: Path) -> KernelRidge | None:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return KernelRidge(**{field.name: arrays[field.name] for field in fields(KernelRidge)})
    except (OSError, EOFError, ValueError, KeyError, BadZipFile):
        return None


def _write(path: Path, trained: KernelRidge) -> None:
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, **{field.name: getattr(trained, field.name) for field in fields(trained)})
    draft.replace(path)
