"""Train the classifier once for each set of examples and embedding model, and keep it on disk."""

import hashlib
import logging
import threading
from dataclasses import fields
from functools import cache
from importlib.resources import files
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import yaml
from django.conf import settings
from filelock import FileLock

from assistant.intents.classifier import Classifier, Example, train
from assistant.intents.features import gist
from assistant.intents.kinds import Intent

EXAMPLES = files("assistant.intents") / "examples"
SOURCES = [
    files("assistant.intents"),
    EXAMPLES,
    files("courses.text"),
    files("courses.text") / "data",
]

logger = logging.getLogger(__name__)
_loading = threading.Lock()


def classifier() -> Classifier:
    with _loading:
        return _classifier(settings.PANDU_CACHE / "intents", settings.PANDU_EMBEDDING_MODEL)


def examples() -> list[Example]:
    """As they were written, in chat spelling."""
    return [
        (line, Intent(kind))
        for file in sorted(EXAMPLES.iterdir(), key=str)
        if file.name.endswith(".yml")
        for kind, lines in yaml.safe_load(file.read_bytes()).items()
        for line in lines.splitlines()
    ]


@cache
def _classifier(folder: Path, model: str) -> Classifier:
    path = folder / f"{_digest(model)}.npz"
    if stored := _read(path):
        return stored
    trained = None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Processes that start together wait for the first, instead of all training.
        with FileLock(folder / "training.lock"):
            if stored := _read(path):
                return stored
            _write(path, trained := _trained())
    except OSError as error:
        logger.warning("Message kinds are learnt again at each start: %s", error)
    return trained or _trained()


def _trained() -> Classifier:
    return train([(gist(text), kind) for text, kind in examples()])


def _digest(model: str) -> str:
    """Of the data and code that decide the weights, so that an upgrade never meets stale ones."""
    digest = hashlib.sha256(model.encode())
    for folder in SOURCES:
        for file in sorted(folder.iterdir(), key=str):
            if file.name.endswith((".py", ".yml", ".txt")):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _read(path: Path) -> Classifier | None:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return Classifier(**{each.name: arrays[each.name] for each in fields(Classifier)})
    except (OSError, EOFError, ValueError, KeyError, BadZipFile):
        return None


def _write(path: Path, trained: Classifier) -> None:
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, **{each.name: getattr(trained, each.name) for each in fields(trained)})
    draft.replace(path)
