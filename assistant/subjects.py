"""The part that a word plays in a question: its subject, what is asked of it, or a pointer back."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from courses.api import indonesian_root, is_stopword, split_words

LONGEST_TOPIC = 4

_VERB_PREFIX = re.compile(r"(?:di|nge|meng|mem|men)\w{4}")


@dataclass(frozen=True)
class Subjects:
    """A subject is a word of a lesson's title, or no ordinary Indonesian word: "tuple", "ROAS"."""

    title_words: Set[str]

    def names_one(self, word: str) -> bool:
        if not is_content(word) or points(word) or word.isdigit():
            return False
        return word in self.title_words or not (indonesian_root(word) or _VERB_PREFIX.match(word))

    def topic_of(self, text: str) -> str:
        words = [word.removesuffix("nya") for word in content_words(text)]
        named = [word for word in words if self.names_one(word)]
        # Among few words, all matter: "biaya iklan" is not "iklan".
        chosen = words if len(words) <= 2 and not any(map(is_verb, words)) else named or words
        return " ".join(list(dict.fromkeys(chosen))[-LONGEST_TOPIC:])


def content_words(text: str) -> list[str]:
    return [word for word in split_words(text) if is_content(word)]


def is_content(word: str) -> bool:
    forms = {word, word.removesuffix("nya")}
    is_listed = any(forms & listed(name) for name in ("about", "pointing", "not_pointing"))
    return bool(word) and not (is_stopword(word) or is_listed)


def points(word: str) -> bool:
    """The -nya of "rumusnya" stands for something."""
    return len(word) > 5 and word.endswith("nya") and word not in listed("not_pointing")


def is_verb(word: str) -> bool:
    return word.startswith(("me", "di", "ber")) and indonesian_root(word) not in (None, word)


def ordinal(word: str) -> int | None:
    """2 for "kedua" or "2", and 0 for "terakhir"."""
    if word.isdecimal() and len(word) == 1:
        return int(word)
    return next((n for n, names in _data()["ordinals"].items() if word in names), None)


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(_data()[name])


@cache
def _data() -> dict[str, Any]:
    return yaml.safe_load((files("assistant") / "data" / "followups.yml").read_bytes())
