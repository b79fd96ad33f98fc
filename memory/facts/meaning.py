"""Which topics a sentence or a question leans to, however it is worded.

It is kernel ridge regression over the meaning and the words of `data/examples.yml`. The embedder
alone doesn't know that "seporsi 15rb" answers "tarifku berapa?": their topics join them.
"""

import math
import threading
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from courses.api import Vector, embedder, learnt, stem
from memory.facts.words import OWNER, data, words_of, written

# The examples of talk that tells nothing about the student.
NOBODY = "none"
MEANING, SHARPNESS, RIDGE = 1.5, 1.5, 0.5
# What it adds that a fact is filed under a topic.
FILED = 0.4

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
    of_vectors: Vector  # a row for each example, a column for each topic
    topics: NDArray[np.str_]
    words: NDArray[np.str_]
    counts: NDArray[np.int64]  # how many examples have each word
    of_words: Vector  # a row for each word, a column for each topic

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words.tolist())}

    @cached_property
    def in_examples(self) -> Counter[str]:
        return Counter(dict(zip(self.rows, self.counts.tolist(), strict=True)))


def leaning_of(text: str, vector: Vector | None, topic: str = "") -> Leaning:
    """With no vector of the present model, it goes by the words and the topic."""
    weights = prepare_topics()
    total = FILED * (weights.topics == topic)
    if vector is not None:
        total += _likeness(weights.vectors @ vector) @ weights.of_vectors
    for word, value in _values(_words(text), weights.in_examples, len(weights.vectors)).items():
        if word in weights.rows:
            total += value * weights.of_words[weights.rows[word]]
    return Leaning(dict(zip(weights.topics.tolist(), total.tolist(), strict=True)))


def prepare_topics() -> _Weights:
    """Load the weights, first learning them if this version hasn't been on this machine."""
    with _loading:
        return _weights(settings.PANDU_CACHE / "topics", settings.PANDU_EMBEDDING_MODEL)


@cache
def _weights(folder: Path, model: str) -> _Weights:
    own = files("memory.facts")
    return learnt(_Weights, _train, folder, model, [own, own / "data"])


def _train() -> _Weights:
    topics = data("examples")
    examples = [(line, name) for name, lines in topics.items() for line in lines.splitlines()]
    vectors = np.array([embedder().sentence(written(text)) for text, _name in examples])
    bags = [_words(text) for text, _name in examples]
    counts = Counter(word for bag in bags for word in bag)
    rows = (_values(bag, counts, len(bags)) for bag in bags)
    table = np.array([[row.get(word, 0) for word in counts] for row in rows], dtype=np.float32)

    kernel = _likeness(vectors @ vectors.T) + table @ table.T + RIDGE * np.eye(len(examples))
    targets = np.array([[name == each for each in topics] for _text, name in examples], dtype=float)
    weights = np.linalg.solve(kernel, targets).astype(np.float32)
    return _Weights(
        vectors=vectors,
        of_vectors=weights,
        topics=np.array(list(topics)),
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


def _values(words: Set[str], counts: Counter[str], examples: int) -> dict[str, float]:
    """Rare words weigh more. Unknown ones weigh most, and so thin out those that are known."""
    rarity = {each: 1 + math.log((examples + 1) / (counts[each] + 1)) for each in words}
    total = sum(rarity.values())
    return {each: math.sqrt(value / total) for each, value in rarity.items()}
