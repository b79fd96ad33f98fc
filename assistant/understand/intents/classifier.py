"""Score a message for each intent, and for whether it follows up on earlier turns."""

import threading
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from uuid import uuid4

import yaml
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache

from assistant.core.intents import Intent
from assistant.understand.intents.features import (
    STEM_PREFIX,
    form_features,
    letter_features,
    standard_text,
    stems,
    theme_features,
    word_features,
)
from common.rate_limit import DAY
from common.versions import state_digest
from text.encoding.encoders import embedder
from text.encoding.kernel_ridge import Features, KernelRidge, Sample, fit
from text.encoding.weights_cache import load_or_train

EXAMPLES = files("assistant.understand.intents") / "examples"
FOLLOW_UPS = "follow-ups.yml"
SOURCES = [files("assistant.understand.intents"), EXAMPLES]

# What each group of features counts for in the likeness of two messages.
WORDS, LETTERS, THEMES, FORM = 1.0, 0.5, 0.35, 0.3
RIDGE = 0.4
# A word in fewer examples than this is taken for part of some subject.
LEAST_COMMON = 3
# Messages whose scores a process keeps, at about a kilobyte each.
MOST_RECENT = 2000

_FOLLOWS = "follows up"
_loading = threading.Lock()


@dataclass(frozen=True)
class Example:
    text: str
    kind: Intent
    follows: bool = False


@dataclass(frozen=True)
class Scores:
    """A message's score for each label: about 1 where it applies, and about 0 where not."""

    kinds: dict[Intent, float]
    follows: float


class IntentClassifier:
    def __init__(self, model: KernelRidge) -> None:
        self._model = model
        known = (name for name in model.rows if name.startswith(STEM_PREFIX))
        self._common = {name.removeprefix(STEM_PREFIX) for name in known}
        # A class asks much the same. The keys are hashes, so no student's words are kept.
        self.recent = LocMemCache(str(uuid4()), {"TIMEOUT": DAY, "max_entries": MOST_RECENT})

    def scores(self, text: str) -> Scores:
        if (scores := self.recent.get(key := state_digest(text))) is None:
            scores = self._model.scores(_features(text, self._common), embedder().question(text))
            self.recent.set(key, scores)
        return Scores({kind: scores[kind] for kind in Intent}, scores[_FOLLOWS])


def classifier() -> IntentClassifier:
    """The classifier, which is trained once for each set of examples and embedding model."""
    with _loading:
        return _load(settings.PANDU_CACHE / "intents", settings.PANDU_EMBEDDING_MODEL)


def examples() -> list[Example]:
    """The labelled messages as they were written, in chat spelling."""
    return [
        Example(line, Intent(kind), follows=file.name == FOLLOW_UPS)
        for file in sorted(EXAMPLES.iterdir(), key=str)
        if file.name.endswith(".yml")
        for kind, lines in yaml.safe_load(file.read_bytes()).items()
        for line in lines.splitlines()
    ]


@cache
def _load(folder: Path, model: str) -> IntentClassifier:
    return IntentClassifier(load_or_train(_train, folder, " ".join([model, *Intent]), SOURCES))


def _train() -> KernelRidge:
    rows = [(standard_text(row.text), [row.kind, *[_FOLLOWS] * row.follows]) for row in examples()]
    counts = Counter(stem for text, _labels in rows for stem in set(stems(text)))
    common = {stem for stem, count in counts.items() if count >= LEAST_COMMON}
    samples = [Sample(embedder().question(t), _features(t, common), labels) for t, labels in rows]
    return fit(samples, [*Intent, _FOLLOWS], RIDGE)


def _features(text: str, common: Set[str]) -> Features:
    return [
        (WORDS, word_features(text, common)),
        (LETTERS, letter_features(text)),
        (THEMES, theme_features(text)),
        (FORM, form_features(text)),
    ]
