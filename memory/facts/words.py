"""A message as words that keep their places, and the phrases of `data/` that they match."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from text.spelling import standard_spelling
from text.terms import indonesian_root, is_stopword, language_of, stem

NUMBER, UNIT = "@number", "@unit"
# The "-ku" of "usahaku", which unlike "aku" can't be the one who does something.
OWNER = "@owner"
LONGEST_WORD = 40

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:[-'’][^\W\d_]+)*(?:2(?!\d))?")


@dataclass(frozen=True)
class Word:
    # In standard spelling. `forms` also has it as it was typed, and its classes.
    text: str
    forms: frozenset[str]
    start: int
    end: int


Words = tuple[Word, ...]


class Phrases:
    def __init__(self, phrase_list: str) -> None:
        self._by_first: dict[str, list[list[str]]] = defaultdict(list)
        for phrase in filter(None, map(str.split, phrase_list.split(","))):
            self._by_first[phrase[0]].append(phrase)

    def at(self, words: Words, place: int = 0) -> int:
        """The length of the longest phrase that begins there, or 0."""
        if not 0 <= place < len(words):
            return 0
        begun = (phrase for form in words[place].forms for phrase in self._by_first.get(form, ()))
        return max((len(phrase) for phrase in begun if _matches(phrase, words, place)), default=0)

    def within(self, words: Words) -> bool:
        return any(self.at(words, place) for place in range(len(words)))


@cache
def role(*names: str) -> Phrases:
    return Phrases(",".join(load_data("words")["roles"][name] for name in names))


def skip_phrases(words: Words, phrases: Phrases, place: int = 0) -> int:
    """The first place from here on at which none of the phrases stands."""
    while length := phrases.at(words, place):
        place += length
    return place


def without(words: Words, phrases: Phrases) -> Words:
    kept, place = [], skip_phrases(words, phrases)
    while place < len(words):
        kept.append(words[place])
        place = skip_phrases(words, phrases, place + 1)
    return tuple(kept)


def content_words(words: Words) -> Words:
    """The content words: those that say what a text is about."""
    small = role(
        *("me", "us", "my", "for_me", "has", "opening", "light", "habit", "negation", "also"),
        *("change", "past", "ceased", "preposition", "asking"),
    )
    return tuple(word for word in without(words, small) if not is_stopword(word.text))


def stems(words: Words) -> frozenset[str]:
    return frozenset(stem(word.text) for word in words)


def words_of(text: str) -> Words:
    language = language_of(text, default="id")
    return tuple(
        Word(standard, frozenset({standard, *typed, *_classes_of(standard)}), *match.span())
        for match in _WORD.finditer(text)
        if len(match[0]) <= LONGEST_WORD
        for standard, *typed in _expand(match[0].lower().replace("’", "'"), language)
    )


def standard_text(text: str) -> str:
    """A text in standard spelling, for the embedder, which prefers "usaha saya" to "usahaku"."""
    return " ".join(word.text for word in words_of(text)) or text


@cache
def load_data(name: str) -> Any:
    return yaml.safe_load((files("memory.facts") / "data" / f"{name}.yml").read_bytes())


def _matches(phrase: list[str], words: Words, place: int) -> bool:
    found = words[place : place + len(phrase)]
    return len(found) == len(phrase) and all(
        part in word.forms for part, word in zip(phrase, found, strict=True)
    )


def _expand(typed: str, language: str) -> Iterator[tuple[str, ...]]:
    """Yield each word that a typed one stands for: its standard spelling, then its other forms."""
    if spelt_out := load_data("words")["contractions"].get(typed):
        yield from ((word,) for word in spelt_out.split())
    elif bare := _strip_suffix(typed, "ku"):
        yield from _respell(bare, language) or [(bare,)]
        yield ("saya", OWNER)
    elif _has_ku_prefix(typed):
        yield from [("saya",), *_respell(typed[2:], language)]
    elif bare := _strip_suffix(typed, "nya") or _strip_suffix(typed, "'s"):
        yield from ((*forms, typed) for forms in _respell(bare, language) or [(bare,)])
    else:
        yield from _respell(typed, language)


def _respell(typed: str, language: str) -> list[tuple[str, ...]]:
    # As a form of address "kakak" is a filler, but "kakak saya jualan kopi" is about a sibling.
    standard = typed if typed == "kakak" else standard_spelling(typed, language).lower()
    parts = standard.split()
    return [(standard, typed)] if len(parts) == 1 else [(part,) for part in parts]


def _strip_suffix(word: str, suffix: str) -> str:
    """The word without the suffix, unless that is part of it, as in "pelaku" and "bertanya"."""
    bare = word.removesuffix(suffix)
    if bare == word or len(bare) < 2 or word == "maluku":
        return ""
    root = indonesian_root(word) or ""
    return "" if root.endswith(suffix) and not bare.endswith(suffix) else bare


def _has_ku_prefix(word: str) -> bool:
    """Whether the word is a verb with the prefix "ku-": "kupakai", but not "kurang"."""
    if not word.startswith("ku") or len(word) < len("kujual"):
        return False
    return bool(indonesian_root(word[2:])) and not (indonesian_root(word) or "").startswith("ku")


def _classes_of(word: str) -> list[str]:
    return [NUMBER] if word[0].isdecimal() else _classes().get(word, [])


@cache
def _classes() -> dict[str, list[str]]:
    classes = defaultdict(list)
    for name, members in load_data("words")["classes"].items():
        for word in members.split():
            classes[word].append(f"@{name}")
    return dict(classes)
