"""Which of a student's statements bear on a message, by meaning, topic and words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from memory.facts.candidates import OWN_WORK
from memory.facts.classifiers import NOBODY, TopicScores, topic_scores
from memory.facts.clauses import Mood, sentences_in
from memory.facts.features import StatementFeatures
from memory.facts.topics import topic_named, topics
from memory.facts.words import NUMBER, content, data, role, stems, without, words_of, written
from text.encoding.encoders import Embedder, Vector, embedder
from text.terms import stem
from text.thesaurus import synonyms

MOST_RECALLED = 5
RECALL = "recall"
LONGEST_BARE_QUESTION = 12  # words

# What each adds to the likeness of their topics.
COSINE, SAME_WORDS, NAMED_TOPIC, IMPERSONAL = 0.8, 0.3, 0.2, -0.3
# The least score: when asked for a memory, for advice on their own affairs, and otherwise.
LEAST_ASKED, LEAST_ADVISED, LEAST_UNASKED = 0.0, 0.65, 0.95
LEAST_QUOTED = 0.75
# How far behind the best one another may be, to be quoted with it.
FURTHEST_QUOTED = 0.2
MOST_UNASKED = 3


@dataclass(frozen=True)
class RecallQuery:
    """What a message wants of memory."""

    question: str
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

    @cached_property
    def leaning(self) -> TopicScores:
        return topic_scores(self.question, self._embedded)

    @cached_property
    def vector(self) -> Vector:
        """Without what any "aku" means, or "aku pemula" would be near every such question."""
        shared = _about_oneself(embedder())
        own = self._embedded - (self._embedded @ shared) * shared
        return own / (np.linalg.norm(own) or 1)

    @cached_property
    def _embedded(self) -> Vector:
        return embedder().question(self.question)


def recall_query(question: str, intent: str) -> RecallQuery:
    words = words_of(question)
    about = content(without(words, role("looking_back", "vague")))
    asked = stems(about)
    return RecallQuery(
        question=written(question),
        intent=intent,
        subjects=tuple(frozenset(map(stem, (e.text, *synonyms(e.text)))) for e in about),
        topics=frozenset(name for name, each in topics().items() if each.asked & asked),
        looks_back=intent == RECALL or _asks_about_self(question, intent),
        is_personal=role("me", "us", "my", "for_me").within(without(words, role("impersonal"))),
    )


@cache
def _about_oneself(model: Embedder) -> Vector:
    mean = np.mean([model.question(each) for each in data("words")["about_oneself"]], axis=0)
    return mean / np.linalg.norm(mean)


def _asks_about_self(message: str, intent: str) -> bool:
    """ "Anakku berapa?" does, but "how do I sort a list?" asks for advice."""
    words = words_of(message)
    if not role("me", "us", "my", "for_me").within(words):
        return False
    asked = [c for each in sentences_in(message) for c in each if c.mood is Mood.ASKS]
    if not any(role("me", "us", "my", "for_me").within(each.words) for each in asked):
        return False
    if role("looking_back").within(words):
        return True
    is_for_them = intent in OWN_WORK and role("purpose").within(words)
    if len(words) > LONGEST_BARE_QUESTION or role("advising").within(words) or is_for_them:
        return False
    return "?" in message or role("asking", "asking_first", "asking_last").within(words)


def relevant_statements(need: RecallQuery, candidates: Sequence[StatementFeatures]) -> list[str]:
    """Best first. `candidates` has the newest first, which decides a tie."""
    if need.is_general:
        return [each.text for each in by_weight(candidates)][:MOST_RECALLED]
    scores = _ranked(need, candidates)
    least = _least(need)
    may_match = need.looks_back or need.is_personal or need.intent in OWN_WORK
    fitting = [each for each, value in scores.items() if may_match and value >= least]
    served = _served(need, list(scores))
    if need.looks_back:
        ordered = [*fitting[: MOST_RECALLED - 1], *served[:1], *fitting]
    else:
        ordered = [*served[:1], *fitting[:MOST_UNASKED], *served[1:]]
    return list(dict.fromkeys(each.text for each in ordered))[:MOST_RECALLED]


def closest(need: RecallQuery, candidates: Sequence[StatementFeatures]) -> list[StatementFeatures]:
    """For a reply that quotes them, where no model leaves out what doesn't fit."""
    if need.is_general:
        return by_weight(candidates)[:MOST_RECALLED]
    scores = _ranked(need, candidates)
    least = max(LEAST_QUOTED, max(scores.values(), default=0) - FURTHEST_QUOTED)
    return [said for said, value in scores.items() if value >= least][:MOST_UNASKED]


def _least(need: RecallQuery) -> float:
    if need.looks_back:
        return LEAST_ASKED
    is_on_their_affairs = need.is_personal and need.leaning.topic != NOBODY
    return LEAST_ADVISED if is_on_their_affairs and need.intent not in OWN_WORK else LEAST_UNASKED


def _ranked(
    need: RecallQuery, candidates: Sequence[StatementFeatures]
) -> dict[StatementFeatures, float]:
    """Best first."""
    scores = {each: score(need, each) for each in candidates}
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def is_only_asking_back(message: str) -> bool:
    """ "Siapa target pasarku?" is, but "promosi apa buat usahaku?" wants something worked out."""
    words = words_of(message)
    if role("looking_back").within(words):
        return True
    if len(words) > LONGEST_BARE_QUESTION or any(NUMBER in each.forms for each in words):
        return False
    is_one_clause = [len(each) for each in sentences_in(message)] == [1]
    # "Hargaku kemahalan ga?" asks for a judgement.
    asks_what = role("asking", "asking_first").within(words)
    return is_one_clause and asks_what and not role("how", "purpose", "advising").within(words)


def by_weight(candidates: Sequence[StatementFeatures]) -> list[StatementFeatures]:
    """Those with a topic, first those that tell the most about a person."""

    def weight(said: StatementFeatures) -> tuple[float, int]:
        topic = topic_named(said.topic or said.likely_topic)
        return topic.introduces, -len(topic.serves)

    return sorted((each for each in candidates if each.topic or each.likely_topic), key=weight)


def score(need: RecallQuery, candidate: StatementFeatures) -> float:
    leaning, shared = candidate.leaning, shared_words(need, candidate)
    meaning = need.leaning.likeness(leaning) + COSINE * candidate.cosine(need.vector)
    is_named = (candidate.topic or candidate.likely_topic) in need.topics
    return meaning + SAME_WORDS * shared + NAMED_TOPIC * is_named + IMPERSONAL * leaning.impersonal


def shared_words(need: RecallQuery, candidate: StatementFeatures) -> float:
    """The share of the words asked about that it holds."""
    held = sum(not candidate.stems.isdisjoint(subject) for subject in need.subjects)
    return held / (len(need.subjects) or 1)


def _served(need: RecallQuery, ranked: list[StatementFeatures]) -> list[StatementFeatures]:
    """The best fact on each topic that this kind of message gets unasked."""
    serving = (name for name, each in topics().items() if need.intent in each.serves)
    on = {each.topic or each.likely_topic: each for each in reversed(ranked)}
    return [on[name] for name in serving if name in on][:MOST_UNASKED]
