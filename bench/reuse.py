"""Which pairs of questions share a canonical form, and so an answer. Ours are model-labelled."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

from bench.common import print_table, read_lines
from text.canonical import canonical

PAIRS = Path(__file__).parent / "labelled" / "reuse.jsonl"
LEAST_MERGED = 0.70

Pair = tuple[str, str]


def run(data: Path) -> bool:
    same, different = _labelled(PAIRS)
    sentences = read_lines(data / "slang" / "stif-dev.jsonl")
    sets = {
        "Course questions": (same, different),
        "PAWS, Indonesian": _labelled(data / "paraphrase" / "paws-id.jsonl"),
        "Slang sentences": _rewrites((each["informal"], each["formal"]) for each in sentences),
        "Slang words": _rewrites(_lexicon(data / "slang" / "lexicon.tsv")),
    }
    rows = [[name, *map(_share_merged, pairs)] for name, pairs in sets.items()]
    header = ["Pairs", "The same, merged", "Different, merged"]
    print_table([header, ["Target, course questions", f"{LEAST_MERGED:.0%}", "0"], *rows])
    return not merged(different) and len(merged(same)) >= LEAST_MERGED * len(same)


def merged(pairs: Sequence[Pair]) -> list[Pair]:
    return [(a, b) for a, b in pairs if canonical(a) == canonical(b)]


def _share_merged(pairs: Sequence[Pair]) -> str:
    count = len(merged(pairs))
    return f"{count}/{len(pairs)} ({count / len(pairs):.1%})"


def _labelled(path: Path) -> tuple[list[Pair], list[Pair]]:
    lines = read_lines(path)
    same = [(each["a"], each["b"]) for each in lines if each["same"]]
    return same, [(each["a"], each["b"]) for each in lines if not each["same"]]


def _rewrites(pairs: Iterable[Pair]) -> tuple[list[Pair], list[Pair]]:
    """These sets label no pair as different, so each text is also set beside the next rewrite.

    In alphabetical order, that is the one most like its own.
    """
    same = sorted(pairs, key=lambda pair: pair[1])
    formal = list(dict.fromkeys(b for _, b in same))
    following = dict(zip(formal, formal[1:] + formal[:1], strict=True))
    known = set(same)
    return same, [(a, following[b]) for a, b in same if (a, following[b]) not in known]


def _lexicon(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["informal"], row["formal"]) for row in rows]
