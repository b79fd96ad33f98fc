"""Find the evidence for a turn, in the light of the turn before it and of the open lesson."""

from dataclasses import dataclass, replace

from assistant.followups import Exchange, Lean, Rewrite, Subjects, rewrite
from assistant.smalltalk import without_courtesies
from courses.api import (
    Evidence,
    Question,
    embedder,
    find_evidence,
    language_of,
    normalise,
    split_words,
    stem,
    synonyms,
    terms,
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
    previous: Turn | None = None


def search(turn: Turn) -> Found:
    text = without_courtesies(normalise(turn.message))
    recent = recent_turns(turn)
    previous = recent[0] if recent else None
    readable = Lesson.objects.readable_by(turn.conversation.student).filter(
        course=turn.conversation.course_id
    )
    titles = dict(readable.order_by().values_list("pk", "published__title"))
    subjects = Subjects(frozenset(split_words(" ".join(titles.values()))))
    before, near = _context(turn, previous, titles, subjects)
    asked = rewrite(text, before, subjects, _likeness)

    def find(question: Question, topic: str) -> Found:
        evidence = find_evidence(turn.conversation.course, turn.conversation.student, question)
        return Found(evidence, question.text, topic, previous)

    def alone() -> Found:
        return find(Question(text, near), subjects.topic_of(text))

    if asked.lean is Lean.NONE:
        return alone()
    shown = (
        " ".join(each.answer for each in recent) if asked.lean in (Lean.MORE, Lean.PICKS) else ""
    )
    cited = previous.cited if previous and asked.lean is Lean.MORE else []
    reached = cited[0].quote.place if cited and before and before.answer else None
    followed = find(Question(asked.question, near, shown, reached), asked.topic)
    if not _speaks_to(followed.evidence, asked, text):
        followed = replace(followed, evidence=replace(followed.evidence, is_covered=False))
    if asked.lean in (Lean.MORE, Lean.PICKS) or (
        followed.evidence.is_covered and asked.lean is not Lean.MAYBE
    ):
        return followed
    fresh = alone()
    if not fresh.evidence.is_covered:
        return followed if followed.evidence.is_covered or asked.lean is Lean.POINTS else fresh
    gain = fresh.evidence.confidence - followed.evidence.confidence
    return followed if followed.evidence.is_covered and gain < NEW_TOPIC_MARGIN else fresh


def _context(
    turn: Turn, previous: Turn | None, titles: dict[int, str], subjects: Subjects
) -> tuple[Exchange | None, frozenset[int]]:
    """What "it" means, and the lessons that win a near tie."""
    title = titles.get(turn.open_lesson_id or 0)
    near = {turn.open_lesson_id} if title and turn.open_lesson_id else set()
    cited = {each.quote.lesson_id for each in previous.cited} if previous else set()
    # Opening a lesson that the last answer didn't cite changes the subject.
    if previous and (not near or near <= cited or previous.open_lesson_id in near):
        return Exchange(previous.question, previous.topic, previous.answer), frozenset(near | cited)
    return Exchange(title, subjects.topic_of(title)) if title else None, frozenset(near)


def _speaks_to(evidence: Evidence, asked: Rewrite, text: str) -> bool:
    """Whether the evidence is about what the follow-up adds, and not only about the old topic."""
    found = " ".join(" ".join([*quote.headings, quote.text]) for quote in evidence.quotes)
    if not asked.own_words or language_of(found, "id") != language_of(text, "id"):
        return True
    present = set(terms(found))
    matched = [
        word for word in asked.own_words if present & set(map(stem, (word, *synonyms(word))))
    ]
    return 2 * len(matched) >= len(asked.own_words)


def _likeness(one: str, other: str) -> float:
    return float(embedder().question(one) @ embedder().question(other))
