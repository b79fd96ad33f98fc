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
    best_matches,
    by_importance,
    is_pure_recall,
    recall_query,
    recall_score,
    relevant_statements,
    shared_words,
)
from memory.facts.words import content_words, role, stems, without, words_of
from memory.models import MemoryChoice, Statement, Turn
from text.encoding.encoders import embedder

# All the facts are weighed, but of the other sentences only the nearest.
NEAREST_SENTENCES = 60
MOST_IN_PROFILE = 20
TURNS_LOOKED_BACK, MOST_MESSAGES = 200, 5

_ASK_NOTHING = ("", RECALL, STATEMENT, DISTRESS, FORGET)


def recall(turn: Turn, question: str) -> list[str]:
    """At most five things that the student said and that bear on the question, best first."""
    query = recall_query(turn.message, turn.intent)
    # A question about the student that names its subject follows up nothing.
    if question != turn.message and not (query.looks_back and query.subjects):
        query = recall_query(question, turn.intent)
    candidates = [] if query.is_empty else _candidates(turn, query)
    return relevant_statements(query, candidates) if candidates else []


def search_memory(turn: Turn, about: str) -> list[str]:
    """Find the few statements that fit best, whatever kind of message the turn is."""
    query = recall_query(about, RECALL)
    return [match.text for match in best_matches(query, _candidates(turn, query))]


def statements_about(turn: Turn, words: str) -> list[Statement]:
    """The stored statements that a request to forget means, best first, even with memory off.

    Empty if it names nothing in particular, as "forget everything about me".
    """
    subject = without(words_of(words), role("forgetting", "requesting", "looking_back", "vague"))
    query = recall_query(" ".join(word.text for word in subject), RECALL)
    if query.is_general:
        return []
    known = Statement.objects.known_in(turn.conversation).exclude(turn=turn)
    found = {StatementFeatures.of(statement): statement for statement in _nearest(known, query)}
    named = [match for match in found if shared_words(query, match) == 1]
    meant = best_matches(query, named or list(found)) or named[:MOST_UNASKED]
    return [found[match] for match in meant]


def may_know_answer(turn: Turn) -> bool:
    """Whether the message asks about the student, and something that they told answers it.

    A question about the course costs no query.
    """
    query = recall_query(turn.message, "")
    asks_back = query.looks_back and is_pure_recall(turn.message)
    if not asks_back or query.predicted.topic == NOBODY:
        return False
    return any(recall_score(query, known) >= LEAST_UNASKED for known in _candidates(turn, query))


def profile_facts(turn: Turn) -> list[str]:
    """The current facts: those that bear on the message, then those of most use anywhere."""
    query = replace(recall_query(turn.remembered, turn.intent), is_personal=True, looks_back=False)
    facts = [fact for fact in _candidates(turn, query, with_own=True) if fact.topic]
    texts = [*relevant_statements(query, facts), *(fact.text for fact in by_importance(facts))]
    return list(dict.fromkeys(texts))[:MOST_IN_PROFILE]


def earlier_messages(turn: Turn, question: str) -> list[str] | None:
    """Past messages for "what did we talk about?", newest first. None for any other question."""
    words = words_of(question)
    if not role("talk").within(words):
        return None
    turns = Turn.objects.filter(
        _recallable_turns(turn), turn.may_know, created_at__lt=turn.created_at
    )
    asked = turns.exclude(intent__in=_ASK_NOTHING).only("message", "forgotten", "conversation")
    found = list(asked.order_by("-created_at")[:TURNS_LOOKED_BACK])
    if role("first").within(words) and found:
        first = asked.filter(conversation=found[0].conversation_id).order_by("number").first()
        found = [first] if first else []
    about = stems(content_words(without(words, role("talk", "first", "looking_back", "vague"))))
    texts = [text for earlier in found if (text := earlier.remembered)]
    on_it = [text for text in texts if about & stems(words_of(text))] if about else []
    return list(dict.fromkeys(on_it or texts))[:MOST_MESSAGES]


def _recallable_turns(turn: Turn) -> Q:
    conversation = turn.conversation
    here = Q(conversation=conversation)
    choice = MemoryChoice.objects.filter(student=conversation.student_id).first() or MemoryChoice()
    if conversation.student.is_preview or not choice.is_on:
        return here
    in_course = Q(
        conversation__student=conversation.student_id, conversation__course=conversation.course_id
    )
    return here | (in_course & Q(created_at__gt=choice.since) if choice.since else in_course)


def _candidates(turn: Turn, query: RecallQuery, with_own: bool = False) -> list[StatementFeatures]:
    """The statements to rank, newest first. This message's own are in the prompt anyway."""
    known = Statement.objects.usable_in(turn.conversation).filter(turn.may_know)
    known = known if with_own else known.exclude(turn=turn)
    return [StatementFeatures.of(statement) for statement in _nearest(known, query)]


def _nearest(known: QuerySet[Statement], query: RecallQuery) -> list[Statement]:
    """All the facts, and the other statements that are nearest in meaning."""
    if not known.exists():
        return []
    # Until it is embedded again, one of another model is found by its topic and words.
    same_model = When(
        embedding_model=embedder().name, then=MaxInnerProduct("embedding", query.vector)
    )
    distance = Case(same_model, default=Value(-USUAL_COSINE), output_field=FloatField())
    nearest = known.filter(topic="").order_by(distance).values("pk")[:NEAREST_SENTENCES]
    return list(known.filter(~Q(topic="") | Q(pk__in=nearest)))
