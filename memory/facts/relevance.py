"""Which of a student's statements bear on a message, by meaning, topic and words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from courses.api import Embedder, Vector, embedder, stem, synonyms
from memory.facts.clauses import Mood, sentences_in
from memory.facts.hearing import OWN_WORK
from memory.facts.topics import BUSINESS, OTHER, topic_named, topics
from memory.facts.words import NUMBER, Words, content, data, role, stems, without, words_of, written

MOST_RECALLED = 5
RECALL = "recall"
LONGEST_BARE_QUESTION = 12  # words

# What each adds to the cosine.
ON_TOPIC, NEAR_TOPIC, SAME_WORDS, IS_OWN, ANSWERS = 0.35, 0.2, 0.3, 0.1, 0.3
# The least score: when asked for a memory, and when it would only be of use.
LEAST_ASKED, LEAST_UNASKED = 0.15, 0.65
LEAST_QUOTED = 0.45
# How far behind the best one another may be.
FURTHEST_BEHIND, FURTHEST_QUOTED = 0.7, 0.2
MOST_UNASKED = 3


@dataclass(frozen=True)
class Candidate:
    text: str
    topic: str
    cosine: float

    @cached_property
    def words(self) -> Words:
        return words_of(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(content(self.words))


@dataclass(frozen=True)
class Need:
    """What a message wants of memory."""

    intent: str
    # Each word that it is about, as its stem and those of its synonyms.
    subjects: tuple[frozenset[str], ...]
    topics: frozenset[str]
    # It asks for something that the student once said.
    looks_back: bool
    is_personal: bool

    @property
    def is_none(self) -> bool:
        is_served = any(self.intent in each.serves for each in topics().values())
        return not (self.looks_back or self.is_personal or is_served)

    @property
    def is_general(self) -> bool:
        """ "Apa yang kamu ingat tentang aku?" """
        return self.looks_back and not self.subjects


def need_of(question: str, intent: str) -> Need:
    words = words_of(question)
    about = content(without(words, role("looking_back", "vague")))
    asked = stems(about)
    return Need(
        intent=intent,
        subjects=tuple(frozenset(map(stem, (e.text, *synonyms(e.text)))) for e in about),
        topics=frozenset(name for name, each in topics().items() if each.asked & asked),
        looks_back=intent == RECALL or _asks_about_self(question, intent),
        is_personal=role("me", "us", "my", "for_me").within(without(words, role("impersonal"))),
    )


def question_vector(question: str) -> Vector:
    """Or "aku pemula" would be near every question with "aku" in it."""
    model = embedder()
    vector, shared = model.question(written(question)), _about_oneself(model)
    own = vector - (vector @ shared) * shared
    return own / (np.linalg.norm(own) or 1)


@cache
def _about_oneself(model: Embedder) -> Vector:
    mean = np.mean([model.question(each) for each in data("words")["about_oneself"]], axis=0)
    return mean / np.linalg.norm(mean)


def _asks_about_self(message: str, intent: str) -> bool:
    """ "Anakku berapa?" does, but "how do I sort a list?" asks for advice."""
    words = words_of(message)
    asked = [c for each in sentences_in(message) for c in each if c.mood is Mood.ASKS]
    if not any(role("me", "us", "my", "for_me").within(each.words) for each in asked):
        return False
    if role("looking_back").within(words):
        return True
    is_for_them = intent in OWN_WORK and role("purpose").within(words)
    if len(words) > LONGEST_BARE_QUESTION or role("advising").within(words) or is_for_them:
        return False
    return "?" in message or role("asking", "asking_first", "asking_last").within(words)


def chosen(need: Need, candidates: Sequence[Candidate]) -> list[str]:
    """Best first. `candidates` has the newest first, which decides a tie."""
    if need.is_general:
        return [each.text for each in by_weight(candidates)][:MOST_RECALLED]
    ranked = sorted(((score(need, each), each) for each in candidates), key=lambda pair: -pair[0])
    best = ranked[0][0] if ranked else 0
    least = max(LEAST_ASKED if need.looks_back else LEAST_UNASKED, best - FURTHEST_BEHIND)
    may_match = need.looks_back or need.is_personal or need.intent in OWN_WORK
    fitting = [each for value, each in ranked if may_match and value >= least]
    fitting = fitting if need.looks_back else fitting[:MOST_UNASKED]
    served = _served(need, [each for _value, each in ranked])
    first = fitting[:1] if need.looks_back else []
    texts = (each.text for each in (*first, *served[:1], *fitting, *served[1:]))
    return list(dict.fromkeys(texts))[:MOST_RECALLED]


def closest(need: Need, candidates: Sequence[Candidate]) -> list[str]:
    """For a reply that quotes them, where no model leaves out what doesn't fit."""
    if need.is_general:
        return chosen(need, candidates)
    scores = {each.text: score(need, each) for each in candidates}
    least = max(LEAST_QUOTED, max(scores.values(), default=0) - FURTHEST_QUOTED)
    return [each for each in chosen(need, candidates) if scores[each] >= least][:MOST_UNASKED]


def is_only_asking_back(message: str) -> bool:
    """ "Siapa target pasarku?" is, but "promosi apa buat usahaku?" wants something worked out."""
    words = words_of(message)
    if len(words) > LONGEST_BARE_QUESTION or any(NUMBER in each.forms for each in words):
        return False
    is_one_clause = [len(each) for each in sentences_in(message)] == [1]
    return is_one_clause and not role("how", "purpose", "advising").within(words)


def by_weight(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The facts, first those that tell the most about a person."""

    def weight(fact: Candidate) -> tuple[float, int]:
        topic = topic_named(fact.topic)
        return topic.introduces, -len(topic.serves)

    return sorted((each for each in candidates if each.topic), key=weight)


def score(need: Need, candidate: Candidate) -> float:
    said = candidate.stems
    if not candidate.topic and said <= frozenset().union(*need.subjects):
        return 0  # the same request, made before
    shared = sum(not said.isdisjoint(each) for each in need.subjects) / (len(need.subjects) or 1)
    is_own = bool(candidate.topic) or role("me", "my").within(candidate.words)
    return candidate.cosine + _fit(need, candidate) + SAME_WORDS * shared + IS_OWN * is_own


def answers(need: Need, candidate: Candidate) -> bool:
    """It is on the topic, and the question asks for nothing that it and the topic don't name."""
    topic = topic_named(candidate.topic)
    known = candidate.stems | topic.asked | topic.nouns | topics()[BUSINESS].asked
    return topic.name in need.topics and all(not known.isdisjoint(e) for e in need.subjects)


def _fit(need: Need, candidate: Candidate) -> float:
    if candidate.topic in need.topics:
        return ON_TOPIC + ANSWERS * (need.looks_back and answers(need, candidate))
    asked = [topics()[each] for each in need.topics]
    if not any(
        each.asked & candidate.stems or each.hints.within(candidate.words) for each in asked
    ):
        return 0
    return NEAR_TOPIC if candidate.topic in ("", OTHER) else NEAR_TOPIC / 3


def _served(need: Need, ranked: list[Candidate]) -> list[Candidate]:
    """The best fact on each topic that this kind of message gets unasked."""
    serving = (name for name, each in topics().items() if need.intent in each.serves)
    firsts = (next((each for each in ranked if each.topic == name), None) for name in serving)
    return [each for each in firsts if each][:MOST_UNASKED]
