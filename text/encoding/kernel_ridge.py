"""Kernel ridge regression over a text's embedding and its sparse features.

It has a closed form, so fitting needs only NumPy. A text like no example scores near zero for
every label.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from text.encoding.encoders import Vector

# What the embedding counts for in the kernel, and how fast that falls with the cosine.
EMBEDDING_WEIGHT, SHARPNESS = 1.5, 1.5

# Groups of features, each with what it counts for in the kernel.
Features = Sequence[tuple[float, Set[str]]]


@dataclass(frozen=True)
class Sample:
    vector: Vector
    features: Features
    labels: Collection[str]


@dataclass(frozen=True)
class KernelRidge:
    """A fitted model. It holds only arrays, so that it is stored without pickling."""

    labels: NDArray[np.str_]
    vectors: Vector  # a row for each sample
    vector_weights: Vector  # a row for each sample, a column for each label
    features: NDArray[np.str_]
    counts: NDArray[np.int64]  # how many samples have each feature
    feature_weights: Vector  # a row for each feature, a column for each label

    def scores(self, features: Features, vector: Vector | None) -> dict[str, float]:
        """Score each label: about 1 if it fits, and about 0 if it doesn't."""
        total = np.zeros(len(self.labels))
        if vector is not None:
            total += _kernel(self.vectors @ vector) @ self.vector_weights
        for feature, value in _tf_idf(features, self._counts, len(self.vectors)).items():
            if (row := self.rows.get(feature)) is not None:
                total += value * self.feature_weights[row]
        return dict(zip(self.labels.tolist(), total.tolist(), strict=True))

    @cached_property
    def rows(self) -> Mapping[str, int]:
        return {feature: row for row, feature in enumerate(self.features.tolist())}

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(dict(zip(self.rows, self.counts.tolist(), strict=True)))


def fit(samples: Sequence[Sample], labels: Sequence[str], ridge: float) -> KernelRidge:
    counts = Counter(name for sample in samples for _, group in sample.features for name in group)
    # For each feature, the samples that have it and its value in each.
    columns: dict[str, dict[int, float]] = defaultdict(dict)
    for row, sample in enumerate(samples):
        for feature, value in _tf_idf(sample.features, counts, len(samples)).items():
            columns[feature][row] = value
    sparse = [(list(column), list(column.values())) for column in columns.values()]

    vectors = np.array([sample.vector for sample in samples])
    kernel = _kernel(vectors @ vectors.T) + ridge * np.eye(len(samples))
    for rows, values in sparse:
        kernel[np.ix_(rows, rows)] += np.outer(values, values)
    targets = np.array([[label in sample.labels for label in labels] for sample in samples], float)
    weights = np.linalg.solve(kernel, targets).astype(np.float32)
    return KernelRidge(
        labels=np.array(labels),
        vectors=vectors,
        vector_weights=weights,
        features=np.array(list(columns)),
        counts=np.array([counts[feature] for feature in columns]),
        feature_weights=np.array([values @ weights[rows] for rows, values in sparse], np.float32),
    )


def _kernel(cosines: Vector) -> Vector:
    return EMBEDDING_WEIGHT * np.exp(SHARPNESS * (cosines - 1))


def _tf_idf(features: Features, counts: Counter[str], samples: int) -> dict[str, float]:
    """Weigh features by rarity. Unknown ones weigh most, and so thin out those that are known."""
    values: dict[str, float] = {}
    for weight, group in features:
        rarity = {name: 1 + math.log((samples + 1) / (counts[name] + 1)) for name in group}
        total = sum(rarity.values())
        values |= {name: math.sqrt(weight * rarity[name] / total) for name in group}
    return values
