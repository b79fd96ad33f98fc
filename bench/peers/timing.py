"""Own time for a new question and for a reused answer.

The stacks take turns at each message, so that a busy moment slows them alike.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean, median

from tqdm import tqdm

from bench.common import print_table
from bench.peers import stacks, traffic
from bench.peers.contest import (
    PANDU,
    PLAIN,
    RERANKED,
    Measure,
    PanduChat,
    Setup,
    Stack,
    fair_provider,
    milliseconds,
    own_seconds,
)
from bench.peers.provider import FairProvider
from memory.api import Source

WARMING = 2
# The reranker on PyTorch takes seconds, so it gets one message in so many.
RERANKED_EVERY = 10
SMALL_MESSAGES = 6
REUSES = 3
NEW_WORDS = "Pandu, in words that are new to the process"
# A reused answer's time ÷ plain RAG's, in release ab12403.
RELEASED_REUSE = 0.969


def measure_new(setup: Setup) -> list[Measure]:
    times: dict[str, list[float]] = defaultdict(list)
    # Pandu's, for the messages that the reranker got.
    beside_reranked = []
    with fair_provider() as provider:
        for slug in setup.slugs:
            course = setup.course(slug)
            starts = stacks.side_by_side(course, provider)
            reranked = stacks.reranked_agent(course, provider)
            labels = _warm([*starts.values(), reranked], _messages(setup, slug), provider)
            for number, label in enumerate(tqdm(labels, "New questions")):
                for name, start in starts.items():
                    times[name].append(own_seconds(start(), label, provider))
                if number % RERANKED_EVERY == 0:
                    times[RERANKED].append(own_seconds(reranked(), label, provider))
                    beside_reranked.append(times[PANDU][-1])
    _print_times("A new question", times)
    return [
        Measure("Own time ÷ plain RAG's", sum(times[PANDU]) / sum(times[PLAIN]), most=2),
        Measure(f"Own time ÷ {RERANKED}", sum(beside_reranked) / sum(times[RERANKED]), most=0.6),
    ]


def measure_reused(setup: Setup) -> list[Measure]:
    """Plain RAG is the yardstick that carries a time from one run, or commit, to another."""
    course = setup.course("demo")
    times: dict[str, list[float]] = defaultdict(list)
    with fair_provider() as provider:
        pandu, plain = partial(PanduChat, course), stacks.side_by_side(course, provider)[PLAIN]
        labels = _warm([pandu, pandu, plain], _messages(setup, course.slug), provider)
        for label in tqdm(labels, "Reused answers"):
            own_seconds(pandu(), label, provider)
            for _reuse in range(REUSES):
                seconds = own_seconds(chat := pandu(), label, provider)
                if chat.turn.source != Source.REUSED:
                    break
                times[NEW_WORDS].append(seconds)
                times[PANDU].append(own_seconds(pandu(), label, provider, is_known=True))
                times[PLAIN].append(own_seconds(plain(), label, provider))
    _print_times("A repeated question", times)
    ratio = sum(times[PANDU]) / sum(times[PLAIN])
    print(f"A reused answer takes {ratio:.3f} of plain RAG's time.\n")
    return [Measure("A reused answer's own time ÷ ab12403's", ratio / RELEASED_REUSE, most=0.6)]


def _messages(setup: Setup, slug: str) -> list[traffic.Label]:
    return traffic.openings(setup.data, slug)[: SMALL_MESSAGES if setup.is_small else None]


def _warm(
    starts: Iterable[Stack], labels: Sequence[traffic.Label], provider: FairProvider
) -> Sequence[traffic.Label]:
    """Ask the first few messages untimed, and return the rest."""
    for start in starts:
        for label in labels[:WARMING]:
            own_seconds(start(), label, provider)
    return labels[WARMING:]


def _print_times(title: str, times: Mapping[str, Sequence[float]]) -> None:
    rows = (
        [name, str(len(each)), milliseconds(fmean(each)), milliseconds(median(each))]
        for name, each in times.items()
    )
    print_table([[title, "Turns", "Own time, mean ms", "Median"], *rows])
