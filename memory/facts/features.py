"""A statement as it is compared with a question or with another statement."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from memory.facts.classifiers import NOBODY, TopicScores, topic_scores
from memory.facts.words import Words, content_words, stems, words_of
from memory.models import Statement
from text.encoding.encoders import Vector, embedder

USUAL_COSINE = 0.2
# From this on, a statement's predicted topic is taken for its own.
LEAST_STRENGTH = 0.3
# By this much, a topic is clearly ahead of another.
CLEAR_LEAD = 0.1


@dataclass(frozen=True, eq=False)
class StatementFeatures:
    text: str
    topic: str
    # None until it is embedded again after a change of the model.
    vector: Vector | None

    @classmethod
    def of(cls, statement: Statement) -> "StatementFeatures":
        is_current = statement.embedding_model == embedder().name
        vector = np.asarray(statement.embedding, dtype=np.float32) if is_current else None
        return cls(statement.text, statement.topic, vector)

    @cached_property
    def words(self) -> Words:
        return words_of(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(content_words(self.words))

    @cached_property
    def predicted(self) -> TopicScores:
        return topic_scores(self.text, self.vector, self.topic)

    @property
    def likely_topic(self) -> str:
        """The predicted topic, or empty if no prediction is clear."""
        is_clear = self.predicted.strength >= LEAST_STRENGTH and self.predicted.topic != NOBODY
        return self.predicted.topic if is_clear else ""

    def may_be_on(self, topic: str) -> bool:
        """Whether it could be on a topic by its meaning, whatever its phrasing filed it under."""
        predicted = topic_scores(self.text, self.vector)
        return predicted.strength - predicted.scores.get(topic, 0) < CLEAR_LEAD

    def cosine(self, vector: Vector | None) -> float:
        if vector is None or self.vector is None:
            return USUAL_COSINE
        return float(self.vector @ vector)
