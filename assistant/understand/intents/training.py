"""Train the classifier once for each set of examples and embedding model, and keep it on disk."""

import threading
from dataclasses import replace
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
FOLLOW_UPS = "follow-ups.yml"
SOURCES = [files("assistant.understand.intents"), EXAMPLES]

_loading = threading.Lock()


def classifier() -> Classifier:
    with _loading:
        return _classifier(settings.PANDU_CACHE / "intents", settings.PANDU_EMBEDDING_MODEL)


def examples() -> list[Example]:
    """As they were written, in chat spelling."""
    return [
        Example(line, Intent(kind), follows=file.name == FOLLOW_UPS)
        for file in sorted(EXAMPLES.iterdir(), key=str)
        if file.name.endswith(".yml")
        for kind, lines in yaml.safe_load(file.read_bytes()).items()
        for line in lines.splitlines()
    ]


@cache
def _classifier(folder: Path, model: str) -> Classifier:
    # The weights have a column for each kind, in order.
    return learnt(Classifier, _trained, folder, " ".join([model, *Intent]), SOURCES)


def _trained() -> Classifier:
    return train([replace(example, text=gist(example.text)) for example in examples()])
