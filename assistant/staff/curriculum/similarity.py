"""Whether two questions belong in one group.

The embedder puts "iklan di TikTok" nearer to "iklan di Google" than many a true rewording, so the
fewer subject words two questions share, the nearer they must be.
"""

from dataclasses import dataclass
from typing import Any, Self

from assistant.staff.curriculum.anonymity import without_hidden
from assistant.understand.courtesies import without_courtesies
from text.encoding.encoders import embedder
from text.gist import Gist, gists
from text.spelling import normalise

# Cosines of the default embedder.
WITH_WORDS_ADDED = 0.6
WITH_MOST_WORDS_SHARED = 0.72
WITH_ANY_WORDS = 0.88


@dataclass(frozen=True)
class QuestionMeaning:
    readings: list[Gist]
    vector: Any

    @classmethod
    def of(cls, text: str, vector: Any = None) -> Self:
        asked = without_courtesies(normalise(without_hidden(text)))
        return cls(gists(asked), embedder().question(asked) if vector is None else vector)

    @property
    def words(self) -> list[str]:
        """Each subject word, and those that may stand for it."""
        return sorted({key for keys in self.readings[0].words.values() for key in keys})

    def likeness(self, other: "QuestionMeaning") -> float:
        """The cosine less what these two need to share a group. Below 0 they stay apart."""
        least = min(_least_cosine(own, gist) for own in self.readings for gist in other.readings)
        return float(self.vector @ other.vector) - least


def _least_cosine(own: Gist, other: Gist) -> float:
    if own.particulars and other.particulars and own.particulars != other.particulars:
        return 2
    extra, lacking = len(own.missing_from(other)), len(other.missing_from(own))
    shared = min(len(own.words) - extra, len(other.words) - lacking)
    if shared and not (extra or lacking):
        return 0 if own.agrees_with(other) else WITH_WORDS_ADDED
    if shared and not (extra and lacking) and extra + lacking <= shared:
        return WITH_WORDS_ADDED if own.agrees_with(other) else WITH_MOST_WORDS_SHARED
    return WITH_MOST_WORDS_SHARED if shared > max(extra, lacking) else WITH_ANY_WORDS
