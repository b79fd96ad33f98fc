"""Four linear models, each fitted on the results of those before it."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize

from bench.common import print_table
from bench.fit.examples import Example, examples_in
from courses.search.coverage import coverage_signals
from courses.search.fitted import WEIGHTS_FILE, Signals, score, weights
from courses.search.ranking import (
    MOST_READ,
    RankedPassage,
    cross_encode,
    rank,
    rerank,
    reranked_signals,
)
from courses.search.signals import passage_signals, piece_signals

# The L2 penalty on the weights of standardised signals.
PENALTY = 5.0
# The thresholds decline this share of covered messages, and are sure of this share of the others.
COVERED_DECLINED, UNCOVERED_SURE = 0.05, 0.16
# What a covered message counts for if the best passage is not the one that answers it.
FOUND_ELSEWHERE = 0.7
# Fact questions are few beside the messages, and the only ones that people wrote.
FACT_QUESTION_COUNTS = 3

# Rivals' signals, and how much of the answer each holds.
Choice = tuple[Sequence[Signals], Sequence[float]]


def run(data: Path) -> bool:
    examples = list(examples_in(data))
    fit(examples)
    rows = [[model, name, f"{weight:.2f}"] for model, name, weight in _every_weight()]
    print_table([["Model", "Signal", "Weight"], *rows])
    print(f"Fitted to {len(examples):,} searches, and written to {WEIGHTS_FILE}.\n")
    return True


def fit(examples: Sequence[Example]) -> None:
    searched = [e for e in examples if e.pool.candidates and e.turn["expect"] != "other"]
    covered = [each for each in searched if each.is_covered]
    _write(passage=softmax_regression([_passage_choice(each) for each in covered]))
    _write(piece=softmax_regression([c for each in covered for c in _piece_choices(each)]))
    _write(reranked=softmax_regression([_reranked_choice(each) for each in covered]))
    asked = [each for each in searched if not each.is_reworded]
    ranked = {each: rerank(rank(each.pool)) for each in asked}
    signals = {each: coverage_signals(own) for each, own in ranked.items()}
    counted = [e for e in asked for _ in range(FACT_QUESTION_COUNTS if e.is_fact_question else 1)]
    coverage = softmax_regression([_coverage_choice(e, ranked[e][0], signals[e]) for e in counted])
    inside, outside = (
        [score(coverage, signals[e]) for e in asked if e.is_message and e.is_covered is wanted]
        for wanted in (True, False)
    )
    least = np.quantile(inside, COVERED_DECLINED), np.quantile(outside, 1 - UNCOVERED_SURE)
    _write(coverage=coverage, thresholds=np.round(least, 3).tolist())


def softmax_regression(choices: Sequence[Choice]) -> Signals:
    """The weights under which the rivals that hold the answer are likeliest."""
    choices = [(rivals, held) for rivals, held in choices if any(held)]
    names = list(choices[0][0][0])
    table = np.array([[each[name] for name in names] for rivals, _ in choices for each in rivals])
    wanted = np.concatenate([np.divide(held, sum(held)) for _, held in choices])
    choice = np.repeat(np.arange(len(choices)), [len(held) for _, held in choices])
    scale = np.where(table.std(axis=0), table.std(axis=0), 1)
    table = table / scale

    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ fitted
        totals = np.logaddexp.reduceat(scores, np.searchsorted(choice, range(len(choices))))
        logs = scores - totals[choice]
        slope = table.T @ (np.exp(logs) - wanted) + PENALTY * fitted
        return -wanted @ logs + PENALTY * fitted @ fitted / 2, slope

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scale
    return dict(zip(names, best.round(3).tolist(), strict=True))


def _passage_choice(example: Example) -> Choice:
    held = [example.held_by(each.quotes) for each in example.pool.candidates]
    return passage_signals(example.pool), _only_the_most(held)


def _piece_choices(example: Example) -> list[Choice]:
    best = max(example.pool.candidates, key=lambda each: example.held_by(each.quotes))
    held = [example.held_by([quote]) for quote in best.quotes]
    return [(piece_signals(best, example.pool), held)]


def _reranked_choice(example: Example) -> Choice:
    ranked = cross_encode(rank(example.pool), MOST_READ)
    held = [example.held_by(each.passage.quotes) for each in ranked]
    return reranked_signals(ranked), _only_the_most(held)


def _coverage_choice(example: Example, best: RankedPassage, signals: Signals) -> Choice:
    """Against a rival whose score is zero, the softmax is a logistic regression."""
    covered = example.is_covered * (1 if example.held_by(best.passage.quotes) else FOUND_ELSEWHERE)
    return [signals, dict.fromkeys(signals, 0)], [covered, 1 - covered]


def _only_the_most(held: Sequence[int]) -> list[int]:
    return [count * (count == max(held)) for count in held]


def _write(**fitted: Any) -> None:
    WEIGHTS_FILE.write_text(json.dumps(asdict(weights()) | fitted, indent=2) + "\n")
    weights.cache_clear()


def _every_weight() -> list[tuple[str, str, float]]:
    models = {name: own for name, own in asdict(weights()).items() if isinstance(own, dict)}
    return [(model, *pair) for model, own in models.items() for pair in own.items()]
