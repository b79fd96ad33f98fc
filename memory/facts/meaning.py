"""Two fitted models: which topics a sentence leans to, and whether it tells about its writer.

Both are kernel ridge regression over the meaning and the words of the examples in `data/`. The
embedder alone doesn't know that "seporsi 15rb" answers "tarifku berapa?": their topics join them.
"""

import math
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from courses.api import Vector, embedder, learnt, split_words, stem
from memory.facts.words import OWNER, data, role, words_of, written

# The examples of talk that tells nothing about the student.
NOBODY = "none"
_TELLS, _OTHER = "tells", "other"
MEANING, SHARPNESS, RIDGE = 1.5, 1.5, 0.5
# What it adds that a fact is filed under a topic.
FILED = 0.4

_TELLTALE_ROLES = ("me", "asking", "asking_last", "requesting", "advising", "fleeting")

_loading = threading.Lock()


@dataclass(frozen=True)
class Leaning:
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

    def likeness(self, other: "Leaning") -> float:
        """From 0 to 1."""
        return float(self._direction @ other._direction)

    @cached_property
    def _direction(self) -> Vector:
        own = np.array([max(score, 0) for name, score in self.scores.items() if name != NOBODY])
        return own / (np.linalg.norm(own) or 1)


@dataclass(frozen=True)
class _Weights:
    vectors: Vector  # a row for each example
    of_vectors: Vector  # a row for each example, a column for each label
    labels: NDArray[np.str_]
    words: NDArray[np.str_]
    counts: NDArray[np.int64]  # how many examples have each word
    of_words: Vector  # a row for each word, a column for each label

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words.tolist())}

    @cached_property
    def in_examples(self) -> Counter[str]:
        return Counter(dict(zip(self.rows, self.counts.tolist(), strict=True)))

    def scores(self, words: Set[str], vector: Vector | None) -> dict[str, float]:
        total = np.zeros(len(self.labels))
        if vector is not None:
            total += _likeness(self.vectors @ vector) @ self.of_vectors
        for word, value in _values(words, self.in_examples, len(self.vectors)).items():
            if word in self.rows:
                total += value * self.of_words[self.rows[word]]
        return dict(zip(self.labels.tolist(), total.tolist(), strict=True))


def leaning_of(text: str, vector: Vector | None, topic: str = "") -> Leaning:
    """With no vector of the present model, it goes by the words and the topic."""
    scores = _load(_train_topics).scores(_words(text), vector)
    return Leaning({name: score + FILED * (name == topic) for name, score in scores.items()})


def telling_score(text: str, vector: Vector | None) -> float:
    """About 1 if it tells about its writer, and about 0 for a command, a question or other talk."""
    return _load(_train_telling).scores(_wording(text), vector)[_TELLS]


def prepare_topics() -> None:
    """Load both models, first fitting them if this version hasn't been on this machine."""
    _load(_train_topics)
    _load(_train_telling)


def _load(train: Callable[[], _Weights]) -> _Weights:
    with _loading:
        return _weights(train, settings.PANDU_CACHE / "topics", settings.PANDU_EMBEDDING_MODEL)


@cache
def _weights(train: Callable[[], _Weights], folder: Path, model: str) -> _Weights:
    own = files("memory.facts")
    return learnt(_Weights, train, folder, f"{model} {train.__name__}", [own, own / "data"])


def _train_topics() -> _Weights:
    return _fit(_examples("examples"), _words)


def _train_telling() -> _Weights:
    of_topics = [
        (text, _OTHER if topic == NOBODY or text.endswith("?") else _TELLS)
        for text, topic in _examples("examples")
    ]
    return _fit([*of_topics, *_examples("telling")], _wording)


def _examples(name: str) -> list[tuple[str, str]]:
    return [(line, label) for label, lines in data(name).items() for line in lines.splitlines()]


def _fit(examples: list[tuple[str, str]], features: Callable[[str], set[str]]) -> _Weights:
    labels = list(dict.fromkeys(label for _text, label in examples))
    vectors = np.array([embedder().sentence(written(text)) for text, _label in examples])
    bags = [features(text) for text, _label in examples]
    counts = Counter(word for bag in bags for word in bag)
    rows = (_values(bag, counts, len(bags)) for bag in bags)
    table = np.array([[row.get(word, 0) for word in counts] for row in rows], dtype=np.float32)

    kernel = _likeness(vectors @ vectors.T) + table @ table.T + RIDGE * np.eye(len(examples))
    targets = np.array([[own == label for label in labels] for _text, own in examples], dtype=float)
    weights = np.linalg.solve(kernel, targets).astype(np.float32)
    return _Weights(
        vectors=vectors,
        of_vectors=weights,
        labels=np.array(labels),
        words=np.array(list(counts)),
        counts=np.array(list(counts.values())),
        of_words=table.T @ weights,
    )


def _likeness(cosines: Vector) -> Vector:
    return MEANING * np.exp(SHARPNESS * (cosines - 1))


def _words(text: str) -> set[str]:
    """Stems, and classes such as `@number`."""
    words = words_of(text)
    classes = {form for each in words for form in each.forms if form.startswith("@")}
    return {stem(each.text) for each in words if not each.text[0].isdecimal()} | classes - {OWNER}


def _wording(text: str) -> set[str]:
    """The words as typed, and how it opens and ends: stems can't tell "pindahkan" from "pindah"."""
    typed, words = split_words(text.lower()) or [""], words_of(text)
    opener = words[0].text if words else ""
    kinds = {f"@{name}" for name in _TELLTALE_ROLES if role(name).within(words)}
    return {*typed, *_words(text), *kinds, f"^{opener}", f"^-{typed[0][-2:]}", f"{typed[-1]}$"}


def _values(words: Set[str], counts: Counter[str], examples: int) -> dict[str, float]:
    """Rare words weigh more. Unknown ones weigh most, and so thin out those that are known."""
    rarity = {each: 1 + math.log((examples + 1) / (counts[each] + 1)) for each in words}
    total = sum(rarity.values())
    return {each: math.sqrt(value / total) for each, value in rarity.items()}
