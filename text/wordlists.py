"""The word lists in `data/`. A line that starts with # is a comment."""

import re
from functools import cache
from importlib.resources import files


@cache
def words(name: str) -> frozenset[str]:
    """Load a file of words separated by white space."""
    return frozenset(word for line in _lines(name) for word in line.split())


@cache
def spellings(name: str) -> dict[str, str]:
    """Load lines `standard form: variant variant` as a map from variant to standard form."""
    pairs = (line.split(":") for line in _lines(name))
    return {variant: standard for standard, variants in pairs for variant in variants.split()}


@cache
def roles(name: str) -> dict[str, frozenset[str]]:
    """Load a file of lines `role: word word`. A role may take several lines."""
    found: dict[str, frozenset[str]] = {}
    for role, members in (line.split(":") for line in _lines(name)):
        found[role] = found.get(role, frozenset()).union(members.split())
    return found


def groups(name: str) -> list[list[str]]:
    """Load a file with a group of words on each line."""
    return [line.split() for line in _lines(name)]


@cache
def rules(name: str) -> list[tuple[re.Pattern[str], str]]:
    """Load a file of lines `regular expression => replacement`."""
    pairs = (line.split(" => ") for line in _lines(name))
    return [(re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in pairs]


def _lines(name: str) -> list[str]:
    text = (files("text") / "data" / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
