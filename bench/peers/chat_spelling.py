"""Respell a written question as it would be typed on a phone."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from random import Random

from rapidfuzz.distance import Levenshtein

# Of the words that have an informal form.
RESPELT = 0.7
ENDINGS = ("", "", "?", " kak", " ya kak", " sih", " dong", " ya?", " min")


def in_chat_spelling(questions: list[str], lexicon: Path) -> list[str]:
    """The forms come from a public lexicon, and not from Pandu's own lists."""
    informal = defaultdict(list)
    with lexicon.open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            if _is_respelling(row["informal"], row["formal"]):
                informal[row["formal"]].append(row["informal"])
    random = Random(9)

    def respell(word: re.Match[str]) -> str:
        forms = informal.get(word[0]) or informal.get(word[0].removesuffix("kah"))
        return random.choice(forms) if forms and random.random() < RESPELT else word[0]

    bare = (each.lower().rstrip("? ") for each in questions)
    return [re.sub(r"[a-z]+", respell, each) + random.choice(ENDINGS) for each in bare]


def _is_respelling(informal: str, formal: str) -> bool:
    """Shortened, stretched or a letter off. The lexicon has translations too, such as "quando"."""
    letters = iter(formal)
    is_shortened = all(each in letters for each in re.sub(r"(.)\1+", r"\1", informal))
    return is_shortened or Levenshtein.distance(informal, formal) == 1
