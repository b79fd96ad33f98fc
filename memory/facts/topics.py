"""What facts can be about. `data/topics.yml` explains each field."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Any

from memory.facts.words import Phrases, Words, load_data
from text.terms import stem

BUSINESS, TOOL = "business", "tool"
BACKGROUND, OTHER = "background", "other"


class ReplaceRule(StrEnum):
    ALWAYS = auto()
    BY_AMOUNT = auto()
    ON_CHANGE = auto()
    NEVER = auto()


class Cue(StrEnum):
    DOES = auto()
    HAS = auto()
    IS = auto()
    OPENS = auto()
    OF_BUSINESS = auto()


@dataclass(frozen=True)
class Topic:
    name: str
    cues: dict[Cue, Phrases]
    asked: frozenset[str]
    serves: tuple[str, ...]
    replaced: ReplaceRule
    names_whom: bool
    needs_habit: bool
    is_bare: bool
    introduces: float
    falls_with: str


@cache
def topics() -> dict[str, Topic]:
    return {name: _topic(name, fields) for name, fields in load_data("topics").items()}


def topic_named(name: str) -> Topic:
    """Look up a topic, falling back to "other": a stored fact may outlive its topic."""
    return topics().get(name) or topics()[OTHER]


def cue_at(words: Words, place: int, cue: Cue) -> tuple[Topic, int] | None:
    """The topic with the longest cue at this place, and the cue's length."""
    if not (length := _all_cues(cue).at(words, place)):
        return None
    return next(t for t in topics().values() if t.cues[cue].at(words, place) == length), length


@cache
def _all_cues(cue: Cue) -> Phrases:
    return Phrases(",".join(fields.get(cue, "") for fields in load_data("topics").values()))


def _topic(name: str, fields: dict[str, Any]) -> Topic:
    return Topic(
        name=name,
        cues={cue: Phrases(fields.get(cue, "")) for cue in Cue},
        asked=frozenset(map(stem, fields.get("asked", "").split())),
        serves=tuple(fields.get("serves", ())),
        replaced=ReplaceRule(fields.get("replaced", ReplaceRule.NEVER)),
        names_whom=fields.get("names_whom", False),
        needs_habit=fields.get("needs_habit", False),
        is_bare=fields.get("is_bare", False),
        introduces=fields.get("introduces", math.inf),
        falls_with=fields.get("falls_with", ""),
    )
