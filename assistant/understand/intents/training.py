"""Train the classifier once for each set of examples and embedding model, and keep it on disk."""

import threading
from functools import cache
from importlib.resources import files
from pathlib import Path

import yaml
from django.conf import settings

from assistant.core.intents import Intent
from assistant.understand.intents.classifier import Classifier, Example, train
from assistant.understand.intents.features import gist
from courses.api import learnt

EXAMPLES = files("assistant.understand.intents") / "examples"
SOURCES = [files("assistant.understand.intents"), EXAMPLES]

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
    return learnt(Classifier, _trained, folder, model, SOURCES)


def _trained() -> Classifier:
    return train([(gist(text), kind) for text, kind in examples()])
