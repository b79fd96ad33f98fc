"""Cut a message into clauses that tell, ask or suppose, with or without punctuation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from memory.facts.frames import Frame, frame_of
from memory.facts.topics import Cue, cue_at
from memory.facts.words import Words, content_words, role, skip_phrases, without, words_of

# The work on a message has a bound, and people tell about themselves early.
MOST_WORDS = 160

_SENTENCE_END = re.compile(r"[\n?!]|\.\s|\.\.")
_ABBREVIATIONS = frozenset({"rp", "jl", "no", "pt", "cv", "dr", "st", "mr", "mrs", "kab", "kec"})
_PAUSE = re.compile(r"[,;(]|:\s|\s[-–—]|[\U0001f000-\U0001faff\u2600-\u27bf]")
_QUESTION_MARK = re.compile(r"[^\n.!?]*[.!]*\?")


class Mood(Enum):
    TELLS = auto()
    ASKS = auto()
    SUPPOSES = auto()
    # "…, bukan kopi"
    CONTRASTS = auto()


@dataclass(frozen=True)
class Clause:
    words: Words
    mood: Mood
    frame: Frame | None = None

    @property
    def topic(self) -> str:
        return self.frame.topic if self.frame else ""

    @property
    def has_ceased(self) -> bool:
        if not self.frame:
            return False
        ends_so = self.frame.is_negated and role("any_more").within(self.frame.rest)
        return ends_so or role("ceased").within(self.frame.between)

    @property
    def is_past(self) -> bool:
        rest = len(self.frame.rest) if self.frame else len(self.words)
        return role("past").within(self.words[: len(self.words) - rest or 1])


def sentences_in(text: str, is_implied: bool = False) -> Iterator[list[Clause]]:
    """Yield each sentence's clauses. With `is_implied`, one with no subject is about the writer."""
    words, start = words_of(text)[:MOST_WORDS], 0
    for end in range(1, len(words) + 1):
        if end == len(words) or _ends_sentence(text, words, end):
            is_question = bool(_QUESTION_MARK.match(text, words[end - 1].end))
            pieces = list(_pieces(text, words[start:end], is_question))
            yield _clauses(pieces, is_question, is_implied)
            start = end


def has_question(words: Words) -> bool:
    start = skip_phrases(words, role("opening"))
    if role("asking_first", "requesting_first").at(words, start):
        return not cue_at(words, start, Cue.DOES)  # "…, bisa belajar malam saja"
    is_tagged = bool(role("asking_last").at(words, len(words) - 1))
    # The "minta" of "ga minta ortu" requests nothing.
    places = (p for p in range(start, len(words)) if not role("negation").at(words, p - 1))
    requests = any(role("requesting").at(words, place) for place in places)
    return is_tagged or requests or role("asking").within(words[start:])


def _ends_sentence(text: str, words: Words, place: int) -> bool:
    last = words[place - 1]
    gap = text[last.end : words[place].start]
    is_shortened = gap.strip(" ") == "." and not _ABBREVIATIONS.isdisjoint(last.forms)
    return bool(_SENTENCE_END.search(gap)) and not is_shortened


def _pieces(text: str, words: Words, is_question: bool) -> Iterator[Words]:
    """Cut wherever a clause may begin. `_clauses` joins what turns out to belong together."""
    cuts = [0]
    for place in range(1, len(words)):
        before, ahead = words[cuts[-1] : place], words[place:]
        if words[place].start < before[-1].end or skip_phrases(before, role("opening")) == len(
            before
        ):
            continue
        is_paused = _PAUSE.search(text[before[-1].end : words[place].start])
        if is_paused or _starts_clause(before, ahead, is_question):
            cuts.append(place)
    return (words[start:end] for start, end in pairwise([*cuts, len(words)]))


def _starts_clause(before: Words, ahead: Words, is_question: bool) -> bool:
    if role("joining", "requesting", "fleeting").at(ahead):
        whole = frame_of((*before, *ahead), is_implied=True)
        # The "jadi" of "aku kerja jadi barista" joins nothing.
        return bool(content_words(before)) and not (whole and ahead[0] in whole.cue)
    clause = Clause(before, Mood.TELLS, frame_of(before, is_implied=True))
    if not clause.topic:
        return False
    if role("turning").at(ahead) and (is_question or has_question(ahead)):
        # In "aku kuliah ambil apa", the question word stands for the very fact.
        return bool(content_words(ahead))
    if role("contrast").at(ahead) or (
        role("change").at(ahead) and (clause.has_ceased or clause.is_past)
    ):
        return True
    # "namaku budi aku jualan kopi umurku 30"
    begun = frame_of(ahead) if role("me", "my").within(ahead[:2]) else None
    return bool(begun and begun.topic) and not role("preposition", "supposing").at(before[-1:])


def _clauses(pieces: list[Words], is_question: bool, is_implied: bool) -> list[Clause]:
    clauses: list[Clause] = []
    for place, piece in enumerate(pieces):
        last = clauses[-1] if clauses else None
        is_asked = is_question and place == len(pieces) - 1
        is_asked = is_asked and not any(c.mood is Mood.ASKS for c in clauses)
        goes_on = bool(last.topic or last.has_ceased) if last and last.frame else is_implied
        clause = _clause(piece, last, is_asked, goes_on)
        if last and _continues(last, clause):
            clause = _clause((*clauses.pop().words, *piece), None, is_asked, True)
            clause = replace(clause, frame=clause.frame if last.frame else None)
        clauses.append(clause)
    return clauses


def _clause(words: Words, last: Clause | None, is_asked: bool, is_implied: bool) -> Clause:
    start = skip_phrases(words, role("opening", "light"))
    if last and (last.mood is Mood.SUPPOSES or role("reporting").at(last.words[-1:])):
        return Clause(words, Mood.SUPPOSES)
    if is_asked or has_question(words):
        supposes = role("supposing").within(without(words, role("asking_first")))
        return Clause(words, Mood.SUPPOSES if supposes else Mood.ASKS)
    if role("supposing", "reporting").at(words, start):
        return Clause(words, Mood.SUPPOSES)
    if role("contrast").at(words, start):
        return Clause(words, Mood.CONTRASTS)
    return Clause(words, Mood.TELLS, frame_of(words, is_implied))


def _announces_change(clause: Clause) -> bool:
    """Whether it leaves the next clause to say what changed, as "targetku berubah" does."""
    if clause.topic or not clause.frame or not cue_at(clause.frame.rest, 0, Cue.HAS):
        return False
    return role("change").within(clause.words)


def _continues(last: Clause, clause: Clause) -> bool:
    """Whether a clause belongs to the last one, as "dan teh" or "kan?" after "aku jualan kopi"."""
    if last.mood is not Mood.TELLS or role("fleeting").within(clause.words):
        return False
    if clause.mood is Mood.ASKS:
        return not content_words(clause.words) and not role("asking").within(clause.words)
    if clause.mood is not Mood.TELLS or (clause.frame and not _announces_change(last)):
        return False
    if (last.has_ceased or last.is_past) and role("change").within(clause.words):
        return False
    return bool(content_words(last.words))
