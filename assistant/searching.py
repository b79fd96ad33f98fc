"""Find the evidence for a turn, in the light of the turn before it and of the open lesson."""

import math
import time
from dataclasses import dataclass, replace

from assistant.core.student import Asker
from assistant.understand.courtesies import without_courtesies
from assistant.understand.followups import Exchange, Lean, Rewrite, rewrite
from assistant.understand.subjects import Subjects
from courses.api import (
    Evidence,
    Question,
    canonical,
    embedder,
    language_of,
    normalise,
    search_shelf,
    stem,
    synonyms,
    terms,
    title_words,
)
from courses.models import Lesson
from memory.api import recent_turns
from memory.models import Turn

# How much better a doubtful follow-up must do alone to count as a new question.
NEW_TOPIC_MARGIN = 1.5


@dataclass(frozen=True)
class Found:
    evidence: Evidence
    # The message as a question that stands alone, and what a follow-up to it would refer to.
    question: str
    topic: str


@dataclass(frozen=True)
class _Context:
    asker: Asker
    recent: list[Turn]
    subjects: Subjects
    # What "it" means, and the lessons that win a near tie.
    before: Exchange | None
    near: frozenset[int]
    # Of those, the one on the student's screen. A new topic owes nothing to the others.
    opened: frozenset[int]
    deadline: float = math.inf
    ratio: float = 1

    def find(self, question: Question, topic: str) -> Found:
        evidence = search_shelf(self.asker.shelf, question, self.deadline, self.ratio)
        return Found(evidence, question.text, topic)


@dataclass(frozen=True)
class Reading:
    """A message in standard spelling, and how it leans on what came before it."""

    text: str
    asked: Rewrite
    context: _Context

    @property
    def is_self_contained(self) -> bool:
        return self.asked.lean is Lean.NONE

    @property
    def key(self) -> str:
        """The same for two readings whose searches are the same."""
        after = None if self.is_self_contained else self.context.asker.turn.pk
        return f"{canonical(self.text)} {sorted(self.context.opened)} {after}"


def read(asker: Asker) -> Reading:
    text, context = without_courtesies(normalise(asker.turn.message)), _context_of(asker)
    return Reading(text, rewrite(text, context.before, context.subjects, _likeness), context)


def search(reading: Reading, deadline: float, ratio: float) -> Found:
    text, asked = reading.text, reading.asked
    context = replace(reading.context, deadline=deadline, ratio=ratio)
    if reading.is_self_contained:
        return _alone(text, context)
    started = time.monotonic()
    followed = _as_follow_up(text, asked, context)
    if asked.lean in (Lean.MORE, Lean.PICKS) or asked.needs_topic:
        return followed
    if followed.evidence.is_covered and asked.lean is not Lean.MAYBE:
        return followed
    # The second search gets as long as the first, or the two could not be compared.
    context = replace(context, deadline=deadline + time.monotonic() - started)
    return _better(asked, followed, _alone(text, context))


def search_for(asker: Asker, question: Question, deadline: float, topic: str = "") -> Found:
    """For a question that stands alone."""
    evidence = search_shelf(asker.shelf, question, deadline, asker.ratio)
    return Found(evidence, question.text, topic)


def _context_of(asker: Asker) -> _Context:
    turn, material = asker.turn, asker.shelf.material
    recent, subjects = recent_turns(turn), Subjects(title_words(material))
    titles: dict[int, str] = {}
    if turn.open_lesson_id:
        lesson = Lesson.pages.filter(material.holds("published"), pk=turn.open_lesson_id)
        titles = dict(lesson.order_by().values_list("pk", "published__title"))
    opened = frozenset(titles)
    if recent:
        last = recent[0]
        cited = {each.quote.lesson_id for each in last.cited}
        # Opening a lesson that the last answer didn't cite changes the subject.
        if opened <= cited or last.open_lesson_id in opened:
            before = Exchange(last.question, last.topic, last.answer)
            return _Context(asker, recent, subjects, before, opened | cited, opened)
    titled = [Exchange(titles[pk], subjects.topic_of(titles[pk])) for pk in opened]
    return _Context(asker, recent, subjects, next(iter(titled), None), opened, opened)


def _alone(text: str, context: _Context) -> Found:
    return context.find(Question(text, context.opened), context.subjects.topic_of(text))


def _as_follow_up(text: str, asked: Rewrite, context: _Context) -> Found:
    question = Question(asked.question, context.near)
    if asked.lean in (Lean.MORE, Lean.PICKS) and context.before and context.before.answer:
        question = replace(question, shown=" ".join(each.answer for each in context.recent))
        if asked.lean is Lean.MORE and (cited := context.recent[0].cited):
            question = replace(question, reached=cited[0].quote.place)
    found = context.find(question, asked.topic)
    if _speaks_to(found.evidence, asked, text):
        return found
    return replace(found, evidence=replace(found.evidence, is_covered=False))


def _speaks_to(evidence: Evidence, asked: Rewrite, text: str) -> bool:
    """Whether the evidence is about what the follow-up adds, and not only about the old topic."""
    found = " ".join(" ".join([*quote.headings, quote.text]) for quote in evidence.quotes)
    if language_of(found, "id") != language_of(text, "id"):
        return True
    present = set(terms(found))
    matched = sum(not present.isdisjoint(map(stem, (w, *synonyms(w)))) for w in asked.own_words)
    return 2 * matched >= len(asked.own_words)


def _better(asked: Rewrite, followed: Found, alone: Found) -> Found:
    if not followed.evidence.is_covered and _is_only_reworded(asked, followed, alone):
        return replace(followed, evidence=replace(followed.evidence, is_covered=True))
    if not followed.evidence.is_covered:
        return followed if asked.lean is Lean.POINTS and not alone.evidence.is_covered else alone
    gain = alone.evidence.confidence - followed.evidence.confidence
    return alone if alone.evidence.is_covered and gain >= NEW_TOPIC_MARGIN else followed


def _is_only_reworded(asked: Rewrite, followed: Found, alone: Found) -> bool:
    """The evidence lacks the follow-up's one word, which is no topic itself: "dari belakang?"."""
    if len(asked.own_words) != 1 or not alone.evidence.is_covered:
        return False
    headings = terms(" ".join(each for q in alone.evidence.quotes[:1] for each in q.headings))
    is_surer = followed.evidence.confidence > alone.evidence.confidence
    return is_surer and stem(asked.own_words[0]) not in headings


def _likeness(one: str, other: str) -> float:
    return float(embedder().question(one) @ embedder().question(other))
