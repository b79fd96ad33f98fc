"""Kernel ridge regression over a message's meaning, words, spellings, themes and form.

It has a closed form, so training needs only NumPy. A message like no example scores near zero
for every kind. A last output tells whether the message follows up on earlier turns.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from assistant.core.intents import Intent
from assistant.understand.intents.features import (
    form_features,
    letter_features,
    stems,
    theme_features,
    word_features,
)
from courses.api import embedder

# What each view of a message counts for in the likeness of two messages.
MEANING, WORDS, LETTERS, THEMES, FORM = 1.5, 1.0, 0.5, 0.35, 0.3
# How fast likeness of meaning falls with the cosine.
SHARPNESS = 1.5
RIDGE = 0.4
# A word in fewer examples than this is taken for part of some subject.
LEAST_COMMON = 3

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Example:
    text: str
    kind: Intent
    follows: bool = False


@dataclass(frozen=True)
class Scores:
    """Each is about 1 for what an example is, and about 0 for what it is not."""

    kinds: dict[Intent, float]
    follows: float


@dataclass(frozen=True)
class Classifier:
    """Only arrays, so that it is stored without pickling."""

    vectors: Matrix  # a row for each example
    vector_weights: Matrix  # a row for each example, a column for each output
    common: NDArray[np.str_]
    features: NDArray[np.str_]
    counts: NDArray[np.int64]  # how many examples have each feature
    feature_weights: Matrix  # a row for each feature, a column for each output

    def scores(self, text: str) -> Scores:
        total = _likeness(self.vectors @ embedder().question(text)) @ self.vector_weights
        for feature, value in _values(text, self._common, self._counts, len(self.vectors)).items():
            if (row := self._rows.get(feature)) is not None:
                total += value * self.feature_weights[row]
        *kinds, follows = total.tolist()
        return Scores(dict(zip(Intent, kinds, strict=True)), follows)

    @cached_property
    def _common(self) -> frozenset[str]:
        return frozenset(self.common.tolist())

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.features.tolist())}

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(dict(zip(self._rows, self.counts.tolist(), strict=True)))


def train(examples: Sequence[Example]) -> Classifier:
    texts = [example.text for example in examples]
    in_examples = Counter(stem for text in texts for stem in set(stems(text)))
    common = {stem for stem, count in in_examples.items() if count >= LEAST_COMMON}
    counts = Counter(each for text in texts for _, view in _views(text, common) for each in view)
    columns = _columns([_values(text, common, counts, len(texts)) for text in texts])
    vectors = np.array([embedder().question(text) for text in texts])

    kernel = _likeness(vectors @ vectors.T) + RIDGE * np.eye(len(texts))
    for rows, values in columns.values():
        kernel[np.ix_(rows, rows)] += np.outer(values, values)
    targets = np.array(
        [[*(row.kind is kind for kind in Intent), row.follows] for row in examples], dtype=float
    )
    weights = np.linalg.solve(kernel, targets).astype(np.float32)
    return Classifier(
        vectors=vectors,
        vector_weights=weights,
        common=np.array(sorted(common)),
        features=np.array(list(columns)),
        counts=np.array([counts[feature] for feature in columns]),
        feature_weights=np.array(
            [values @ weights[rows] for rows, values in columns.values()], dtype=np.float32
        ),
    )


def _likeness(cosines: Matrix) -> Matrix:
    return MEANING * np.exp(SHARPNESS * (cosines - 1))


def _views(text: str, common: Set[str]) -> list[tuple[float, set[str]]]:
    return [
        (WORDS, word_features(text, common)),
        (LETTERS, letter_features(text)),
        (THEMES, theme_features(text)),
        (FORM, form_features(text)),
    ]


def _values(text: str, common: Set[str], counts: Counter[str], examples: int) -> dict[str, float]:
    """Rare features weigh more. Unknown ones weigh most, and so thin out those that are known."""
    values: dict[str, float] = {}
    for share, view in _views(text, common):
        rarity = {each: 1 + math.log((examples + 1) / (counts[each] + 1)) for each in view}
        total = sum(rarity.values())
        values |= {each: math.sqrt(share * rarity[each] / total) for each in view}
    return values


def _columns(table: list[dict[str, float]]) -> dict[str, tuple[list[int], list[float]]]:
    """For each feature, the rows that have it and their values."""
    columns: dict[str, tuple[list[int], list[float]]] = defaultdict(lambda: ([], []))
    for row, values in enumerate(table):
        for feature, value in values.items():
            columns[feature][0].append(row)
            columns[feature][1].append(value)
    return columns
