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
from memory.facts.words import (
    NUMBER,
    content_words,
    load_data,
    role,
    standard_text,
    stems,
    without,
    words_of,
)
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
    def is_empty(self) -> bool:
        is_served = any(self.intent in topic.serves for topic in topics().values())
        return not (self.looks_back or self.is_personal or is_served)

    @property
    def is_general(self) -> bool:
        """Whether it asks for everything: "apa yang kamu ingat tentang aku?"."""
        return self.looks_back and not self.subjects

    @cached_property
    def predicted(self) -> TopicScores:
        return topic_scores(self.question, self._embedded)

    @cached_property
    def vector(self) -> Vector:
        """The embedding less what any "aku" means, or "aku pemula" would match every question."""
        shared = _about_oneself(embedder())
        rest = self._embedded - (self._embedded @ shared) * shared
        return rest / (np.linalg.norm(rest) or 1)

    @cached_property
    def _embedded(self) -> Vector:
        return embedder().question(self.question)


def recall_query(question: str, intent: str) -> RecallQuery:
    words = words_of(question)
    about = content_words(without(words, role("looking_back", "vague")))
    asked = stems(about)
    return RecallQuery(
        question=standard_text(question),
        intent=intent,
        subjects=tuple(frozenset(map(stem, (w.text, *synonyms(w.text)))) for w in about),
        topics=frozenset(name for name, topic in topics().items() if topic.asked & asked),
        looks_back=intent == RECALL or _asks_about_self(question, intent),
        is_personal=role("me", "us", "my", "for_me").within(without(words, role("impersonal"))),
    )


@cache
def _about_oneself(model: Embedder) -> Vector:
    mean = np.mean([model.question(text) for text in load_data("words")["about_oneself"]], axis=0)
    return mean / np.linalg.norm(mean)


def _asks_about_self(message: str, intent: str) -> bool:
    """Whether it asks about the student: "anakku berapa?", but not "how do I sort a list?"."""
    words = words_of(message)
    if not role("me", "us", "my", "for_me").within(words):
        return False
    asked = [c for sentence in sentences_in(message) for c in sentence if c.mood is Mood.ASKS]
    if not any(role("me", "us", "my", "for_me").within(clause.words) for clause in asked):
        return False
    if role("looking_back").within(words):
        return True
    is_for_them = intent in OWN_WORK and role("purpose").within(words)
    if len(words) > LONGEST_BARE_QUESTION or role("advising").within(words) or is_for_them:
        return False
    return "?" in message or role("asking", "asking_first", "asking_last").within(words)


def relevant_statements(query: RecallQuery, candidates: Sequence[StatementFeatures]) -> list[str]:
    """The texts that bear on the query, best first. `candidates` is newest first, for ties."""
    if query.is_general:
        return [fact.text for fact in by_importance(candidates)][:MOST_RECALLED]
    scores = _ranked(query, candidates)
    least = _threshold(query)
    may_match = query.looks_back or query.is_personal or query.intent in OWN_WORK
    fitting = [fact for fact, value in scores.items() if may_match and value >= least]
    served = _intent_facts(query, list(scores))
    if query.looks_back:
        ordered = [*fitting[: MOST_RECALLED - 1], *served[:1], *fitting]
    else:
        ordered = [*served[:1], *fitting[:MOST_UNASKED], *served[1:]]
    return list(dict.fromkeys(fact.text for fact in ordered))[:MOST_RECALLED]


def best_matches(
    query: RecallQuery, candidates: Sequence[StatementFeatures]
) -> list[StatementFeatures]:
    """The closest statements, for a reply that quotes them with no model to drop misfits."""
    if query.is_general:
        return by_importance(candidates)[:MOST_RECALLED]
    scores = _ranked(query, candidates)
    least = max(LEAST_QUOTED, max(scores.values(), default=0) - FURTHEST_QUOTED)
    return [fact for fact, value in scores.items() if value >= least][:MOST_UNASKED]


def _threshold(query: RecallQuery) -> float:
    if query.looks_back:
        return LEAST_ASKED
    is_on_their_affairs = query.is_personal and query.predicted.topic != NOBODY
    return LEAST_ADVISED if is_on_their_affairs and query.intent not in OWN_WORK else LEAST_UNASKED


def _ranked(
    query: RecallQuery, candidates: Sequence[StatementFeatures]
) -> dict[StatementFeatures, float]:
    """Each candidate's score, best first."""
    scores = {candidate: recall_score(query, candidate) for candidate in candidates}
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def is_pure_recall(message: str) -> bool:
    """Whether it only asks to recall: "siapa target pasarku?", not "promosi apa buat usahaku?"."""
    words = words_of(message)
    if role("looking_back").within(words):
        return True
    if len(words) > LONGEST_BARE_QUESTION or any(NUMBER in word.forms for word in words):
        return False
    is_one_clause = [len(sentence) for sentence in sentences_in(message)] == [1]
    # "Hargaku kemahalan ga?" asks for a judgement.
    asks_what = role("asking", "asking_first").within(words)
    return is_one_clause and asks_what and not role("how", "purpose", "advising").within(words)


def by_importance(candidates: Sequence[StatementFeatures]) -> list[StatementFeatures]:
    """The statements with a topic, starting with those that tell the most about a person."""

    def weight(candidate: StatementFeatures) -> tuple[float, int]:
        topic = topic_named(candidate.topic or candidate.likely_topic)
        return topic.introduces, -len(topic.serves)

    return sorted((fact for fact in candidates if fact.topic or fact.likely_topic), key=weight)


def recall_score(query: RecallQuery, candidate: StatementFeatures) -> float:
    topic, shared = candidate.predicted, shared_words(query, candidate)
    meaning = query.predicted.likeness(topic) + COSINE * candidate.cosine(query.vector)
    is_named = (candidate.topic or candidate.likely_topic) in query.topics
    return meaning + SAME_WORDS * shared + NAMED_TOPIC * is_named + IMPERSONAL * topic.impersonal


def shared_words(query: RecallQuery, candidate: StatementFeatures) -> float:
    """The share of the query's subjects that the statement contains."""
    found = sum(not candidate.stems.isdisjoint(subject) for subject in query.subjects)
    return found / (len(query.subjects) or 1)


def _intent_facts(query: RecallQuery, ranked: list[StatementFeatures]) -> list[StatementFeatures]:
    """The best fact on each topic that this kind of message gets unasked."""
    serving = (name for name, topic in topics().items() if query.intent in topic.serves)
    on = {fact.topic or fact.likely_topic: fact for fact in reversed(ranked)}
    return [on[name] for name in serving if name in on][:MOST_UNASKED]
