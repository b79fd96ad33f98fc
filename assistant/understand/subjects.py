"""The part that a word plays in a question: its subject, what is asked of it, or a pointer back."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

import yaml

from courses.api import indonesian_root, is_stopword, language_of, split_words, synonyms

LONGEST_TOPIC = 4

_VERB_PREFIX = re.compile(r"(?:di|nge|meng|mem|men)\w{4}")
_CLAUSE_END = re.compile(r"[,.?!] ")
_DEFINED = re.compile(
    r"(?:apa (?:itu|arti|yang dimaksud(?: dengan)?)|what (?:is|s)(?: an?)?) (?P<after>.+)"
    r"|(?P<before>\S+(?: \S+){0,2}?) (?:itu|maksudnya|artinya) "
)


@dataclass(frozen=True)
class Subjects:
    """A subject is a word of a lesson's title, or no ordinary Indonesian word: "tuple", "ROAS"."""

    title_words: Set[str]

    def names_one(self, word: str) -> bool:
        if not is_content(word) or points(word) or word.isdigit():
            return False
        return word in self.title_words or not (indonesian_root(word) or _VERB_PREFIX.match(word))

    def topic_of(self, text: str) -> str:
        """What a follow-up to this question would mean by "it"."""
        keywords = listed("keywords") if language_of(text, default="id") == "id" else frozenset()
        phrases = self._phrases(defined_in(text), keywords) or self._phrases(text, keywords)
        named = [each for each in phrases if any(map(self._names_topic, each))]
        # Among few words, all matter: "biaya iklan" is not "iklan".
        chosen = phrases if sum(map(len, phrases)) <= 2 else named or phrases
        words = [word for each in chosen for word in each] or content_words(text)
        return " ".join(list(dict.fromkeys(words))[-LONGEST_TOPIC:])

    def _phrases(self, text: str, keywords: Set[str]) -> list[list[str]]:
        """The runs of words that may name a thing: "riset pasar", but no verb."""
        words, phrases = split_words(text), [list[str]()]
        for before, word in pairwise(["", *words]):
            is_named = any(self._names_topic(each) for phrase in phrases for each in phrase)
            # In "pakai if di Python", Python is only the setting.
            is_setting = before in ("di", "dalam", "in") and is_named and word == words[-1]
            is_noun = is_content(word) and not (_is_vague(word) or acts(word, before))
            if (is_noun or word in keywords) and not is_setting:
                phrases[-1].append(word.removesuffix("nya"))
            else:
                phrases.append([])
        return [each for each in phrases if each]

    def _names_topic(self, word: str) -> bool:
        return self.names_one(word) or word in listed("keywords")


def defined_in(question: str) -> str:
    """The term of "apa itu …" or "… itu apa", if it is such a question."""
    found = _DEFINED.match(" ".join(split_words(_CLAUSE_END.split(question)[0])))
    return (found["after"] or found["before"]) if found else ""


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


def acts(word: str, before: str) -> bool:
    """Whether it is a verb here. Students drop the prefix: "cara hapus", "how to read"."""
    may_be_bare = before in ("cara", "to", "i", "mau", "ingin") or points(word)
    return is_verb(word) or (may_be_bare and any(map(is_verb, synonyms(word))))


def _is_vague(word: str) -> bool:
    return len(word) == 1 or word in listed("vague")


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
