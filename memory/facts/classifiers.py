"""Two fitted models: which topic a sentence is on, and whether it tells about its writer.

Both are kernel ridge regression over the meaning and the words of the examples in `data/`. The
embedder alone doesn't know that "seporsi 15rb" answers "tarifku berapa?": their topics join them.
"""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

import numpy as np
from django.conf import settings

from memory.facts.words import OWNER, load_data, role, standard_text, words_of
from text.encoding.encoders import Vector, embedder
from text.encoding.kernel_ridge import KernelRidge, Sample, fit
from text.encoding.weights_cache import load_or_train
from text.terms import split_words, stem

# The examples of talk that tells nothing about the student.
NOBODY = "none"
_TELLS, _OTHER = "tells", "other"
RIDGE = 0.5
# What it adds that a fact is filed under a topic.
FILED = 0.4

_TELLTALE_ROLES = ("me", "asking", "asking_last", "requesting", "advising", "fleeting")

_loading = threading.Lock()


@dataclass(frozen=True)
class TopicScores:
    # About 1 for the topic of an example, and about 0 for the others.
    scores: Mapping[str, float]

    @cached_property
    def topic(self) -> str:
        return max(self.scores, key=self.scores.__getitem__)

    @property
    def strength(self) -> float:
        return self.scores[self.topic]

    @property
    def impersonal(self) -> float:
        return max(self.scores[NOBODY], 0)

    def likeness(self, other: "TopicScores") -> float:
        """The similarity of two sets of scores, from 0 to 1."""
        return float(self._direction @ other._direction)

    @cached_property
    def _direction(self) -> Vector:
        clipped = np.array([max(score, 0) for name, score in self.scores.items() if name != NOBODY])
        return clipped / (np.linalg.norm(clipped) or 1)


def topic_scores(text: str, vector: Vector | None, topic: str = "") -> TopicScores:
    """Score a text for each topic. With no vector, only the words and the topic count."""
    scores = _load(_train_topics).scores([(1, _stems(text))], vector)
    return TopicScores({name: score + FILED * (name == topic) for name, score in scores.items()})


def self_disclosure_score(text: str, vector: Vector | None) -> float:
    """Score a text: about 1 if it tells about its writer, about 0 for commands and other talk."""
    return _load(_train_disclosure).scores([(1, _forms(text))], vector)[_TELLS]


def prepare_topics() -> None:
    """Load both models, first fitting them if this version hasn't been on this machine."""
    _load(_train_topics)
    _load(_train_disclosure)


def _load(train: Callable[[], KernelRidge]) -> KernelRidge:
    with _loading:
        return _weights(train, settings.PANDU_CACHE / "topics", settings.PANDU_EMBEDDING_MODEL)


@cache
def _weights(train: Callable[[], KernelRidge], folder: Path, model: str) -> KernelRidge:
    package = files("memory.facts")
    return load_or_train(train, folder, f"{model} {train.__name__}", [package, package / "data"])


def _train_topics() -> KernelRidge:
    return _fit(_examples("examples"), _stems)


def _train_disclosure() -> KernelRidge:
    of_topics = [
        (text, _OTHER if topic == NOBODY or text.endswith("?") else _TELLS)
        for text, topic in _examples("examples")
    ]
    return _fit([*of_topics, *_examples("telling")], _forms)


def _examples(name: str) -> list[tuple[str, str]]:
    return [
        (line, label) for label, lines in load_data(name).items() for line in lines.splitlines()
    ]


def _fit(examples: list[tuple[str, str]], features: Callable[[str], set[str]]) -> KernelRidge:
    samples = [
        Sample(embedder().sentence(standard_text(text)), [(1, features(text))], [label])
        for text, label in examples
    ]
    return fit(samples, list(dict.fromkeys(label for _text, label in examples)), RIDGE)


def _stems(text: str) -> set[str]:
    """Features for the topic model: stems, and classes such as `@number`."""
    words = words_of(text)
    classes = {form for word in words for form in word.forms if form.startswith("@")}
    return {stem(word.text) for word in words if not word.text[0].isdecimal()} | classes - {OWNER}


def _forms(text: str) -> set[str]:
    """Features that keep the words as typed: stems can't tell "pindahkan" from "pindah"."""
    typed, words = split_words(text.lower()) or [""], words_of(text)
    opener = words[0].text if words else ""
    kinds = {f"@{name}" for name in _TELLTALE_ROLES if role(name).within(words)}
    return {*typed, *_stems(text), *kinds, f"^{opener}", f"^-{typed[0][-2:]}", f"{typed[-1]}$"}
