"""The judge's word lists, and when two words count as the same."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from text.terms import split_words, stem
from text.thesaurus import loanword_key, synonyms


@cache
def word_list(name: str) -> Any:
    return _data()[name]


def forms(word: str) -> set[str]:
    """The keys that a word shares with its inflections, synonyms and loanword spelling."""
    return {stem(word), loanword_key(word), *map(stem, synonyms(word))}


def forms_in(text: str) -> set[str]:
    return {form for word in split_words(text) for form in (stem(word), loanword_key(word))}


@cache
def _data() -> dict[str, Any]:
    return yaml.safe_load((files("assistant") / "data" / "judging.yml").read_bytes())
