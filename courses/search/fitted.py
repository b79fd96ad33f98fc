"""The search's linear models. `run.py bench fit` writes their weights, from labelled messages."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Signals = Mapping[str, float]


@dataclass(frozen=True)
class Weights:
    """Each model's weight for each of its signals."""

    # Which passage answers: before the cross-encoder has read the best ones, and after.
    passage: Signals
    reranked: Signals
    # Which piece of a passage does.
    piece: Signals
    # Whether the course covers the question, and the least scores of "unsure" and of "sure".
    coverage: Signals
    thresholds: Sequence[float]


@cache
def weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes()))


def score(model: Signals, signals: Signals) -> float:
    return sum(model[name] * value for name, value in signals.items())


def softmax(scores: Sequence[float]) -> list[float]:
    """The softmax: for each of several rivals, the probability that it is the one."""
    odds = np.exp(np.subtract(scores, max(scores)))
    return (odds / odds.sum()).tolist()
