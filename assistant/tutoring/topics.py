"""Find what a message is about, when most of its words are the student's own story."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from assistant.searching import Found, search_for
from assistant.tools.calls import SEARCH, gather
from assistant.tools.registry import Result
from assistant.understand.subjects import content_words
from assistant.work import Work
from courses.api import (
    Question,
    normalise,
    stem,
    synonyms,
    terms,
)

MOST_SUBJECT_WORDS = 3


def subject_of(work: Work, text: str) -> str:
    """Those of its words that the course has headings about."""
    headings = work.asker.shelf.headings()
    taught = set(terms(" ".join(headings))) - _incidental()
    words = [_bare(word) for word in content_words(normalise(text)) if not word[0].isdigit()]
    named = [word for word in words if stem(word) in taught] or [
        other
        for word in words
        if stem(word) not in _incidental()
        for other in synonyms(word)
        if stem(other) in taught
    ]
    return " ".join(list(dict.fromkeys(named))[:MOST_SUBJECT_WORDS])


def question_about(subject: str, kind: str, language: str) -> str:
    return str(_data()["questions"][kind][language]).format(subject)


def search_about(work: Work, question: Question, topic: str, is_taught: bool = False) -> None:
    """`is_taught` says that the course is known to cover the topic, whatever the wording scores."""

    def run(deadline: float) -> Result:
        found = search_for(work.asker, question, deadline, topic)
        if is_taught and found.evidence.quotes:
            found = replace(found, evidence=replace(found.evidence, is_covered=True))
        return result_of(found)

    gather(work, SEARCH, repr(question), run)


def result_of(found: Found) -> Result:
    return Result(quotes=found.evidence.quotes, found=found)


def _bare(word: str) -> str:
    """ "Iklanku" is about "iklan"."""
    endings = (each for each in ("ku", "mu", "nya") if len(word) > len(each) + 3)
    return next((word.removesuffix(each) for each in endings if word.endswith(each)), word)


@cache
def _incidental() -> frozenset[str]:
    return frozenset(map(stem, _data()["incidental"]))


@cache
def _data() -> dict[str, Any]:
    return yaml.safe_load((files("assistant") / "data" / "topics.yml").read_bytes())
