"""What a turn gets to know of the student, from this conversation and their others."""

from dataclasses import replace

from django.db.models import Case, FloatField, Q, QuerySet, Value, When
from pgvector.django import MaxInnerProduct

from memory.facts.candidates import DISTRESS, FORGET, STATEMENT
from memory.facts.classifiers import NOBODY
from memory.facts.features import USUAL_COSINE, StatementFeatures
from memory.facts.relevance import (
    LEAST_UNASKED,
    MOST_UNASKED,
    RECALL,
    RecallQuery,
    by_weight,
    closest,
    is_only_asking_back,
    recall_query,
    relevant_statements,
    score,
    shared_words,
)
from memory.facts.words import content, role, stems, without, words_of
from memory.models import MemoryChoice, Statement, Turn
from text.encoding.encoders import embedder

# All the facts are weighed, but of the other sentences only the nearest.
NEAREST_SENTENCES = 60
MOST_IN_PROFILE = 20
TURNS_LOOKED_BACK, MOST_MESSAGES = 200, 5

_ASK_NOTHING = ("", RECALL, STATEMENT, DISTRESS, FORGET)


def recall(turn: Turn, question: str) -> list[str]:
    """At most five things that the student said and that bear on the question, best first."""
    need = recall_query(turn.message, turn.intent)
    # A question about the student that names its subject follows up nothing.
    if question != turn.message and not (need.looks_back and need.subjects):
        need = recall_query(question, turn.intent)
    candidates = [] if need.is_none else _candidates(turn, need)
    return relevant_statements(need, candidates) if candidates else []


def search_memory(turn: Turn, about: str) -> list[str]:
    """The few that fit best, whatever kind of message the turn is."""
    need = recall_query(about, RECALL)
    return [said.text for said in closest(need, _candidates(turn, need))]


def statements_about(turn: Turn, words: str) -> list[Statement]:
    """The stored statements that a request to forget means, best first, even with memory off.

    Empty if it names nothing in particular, as "forget everything about me".
    """
    subject = without(words_of(words), role("forgetting", "requesting", "looking_back", "vague"))
    need = recall_query(" ".join(word.text for word in subject), RECALL)
    if need.is_general:
        return []
    known = Statement.objects.known_in(turn.conversation).exclude(turn=turn)
    found = {StatementFeatures.of(statement): statement for statement in _nearest(known, need)}
    named = [said for said in found if shared_words(need, said) == 1]
    meant = closest(need, named or list(found)) or named[:MOST_UNASKED]
    return [found[said] for said in meant]


def may_know_answer(turn: Turn) -> bool:
    """Whether the message asks about the student, and something that they told answers it.

    A question about the course costs no query.
    """
    need = recall_query(turn.message, "")
    if not (need.looks_back and is_only_asking_back(turn.message)) or need.leaning.topic == NOBODY:
        return False
    return any(score(need, said) >= LEAST_UNASKED for said in _candidates(turn, need))


def profile(turn: Turn) -> list[str]:
    """The current facts: those that bear on the message, then those of most use anywhere."""
    need = replace(recall_query(turn.remembered, turn.intent), is_personal=True, looks_back=False)
    facts = [each for each in _candidates(turn, need, with_own=True) if each.topic]
    texts = [*relevant_statements(need, facts), *(each.text for each in by_weight(facts))]
    return list(dict.fromkeys(texts))[:MOST_IN_PROFILE]


def earlier_messages(turn: Turn, question: str) -> list[str] | None:
    """For "what did we talk about?", newest first. None if the question asks something else."""
    words = words_of(question)
    if not role("talk").within(words):
        return None
    turns = Turn.objects.filter(_within_reach(turn), created_at__lt=turn.created_at)
    asked = turns.exclude(intent__in=_ASK_NOTHING).only("message", "forgotten", "conversation")
    found = list(asked.order_by("-created_at")[:TURNS_LOOKED_BACK])
    if role("first").within(words) and found:
        first = asked.filter(conversation=found[0].conversation_id).order_by("number").first()
        found = [first] if first else []
    about = stems(content(without(words, role("talk", "first", "looking_back", "vague"))))
    texts = [text for each in found if (text := each.remembered)]
    on_it = [each for each in texts if about & stems(words_of(each))] if about else []
    return list(dict.fromkeys(on_it or texts))[:MOST_MESSAGES]


def _within_reach(turn: Turn) -> Q:
    conversation = turn.conversation
    here = Q(conversation=conversation)
    choice = MemoryChoice.objects.filter(student=conversation.student_id).first() or MemoryChoice()
    if conversation.student.is_preview or not choice.is_on:
        return here
    own = Q(
        conversation__student=conversation.student_id, conversation__course=conversation.course_id
    )
    return here | (own & Q(created_at__gt=choice.since) if choice.since else own)


def _candidates(turn: Turn, need: RecallQuery, with_own: bool = False) -> list[StatementFeatures]:
    """Newest first. What this very message tells is in the prompt anyway."""
    known = Statement.objects.usable_in(turn.conversation)
    known = known if with_own else known.exclude(turn=turn)
    return [StatementFeatures.of(statement) for statement in _nearest(known, need)]


def _nearest(known: QuerySet[Statement], need: RecallQuery) -> list[Statement]:
    """All the facts, and the other statements that are nearest in meaning."""
    if not known.exists():
        return []
    # Until it is embedded again, one of another model is found by its topic and words.
    same_model = When(
        embedding_model=embedder().name, then=MaxInnerProduct("embedding", need.vector)
    )
    distance = Case(same_model, default=Value(-USUAL_COSINE), output_field=FloatField())
    nearest = known.filter(topic="").order_by(distance).values("pk")[:NEAREST_SENTENCES]
    return list(known.filter(~Q(topic="") | Q(pk__in=nearest)))
