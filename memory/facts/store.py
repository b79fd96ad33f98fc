"""Store what a student told, once, in place of what it contradicts."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, Q, QuerySet
from django.utils import timezone
from pgvector.django import MaxInnerProduct

from common.connections import release_connection
from courses.models import User
from memory.facts.candidates import (
    OWN_WORK,
    STATEMENT,
    Denial,
    FactCandidate,
    extract_candidates,
    signals_change,
)
from memory.facts.claims import claim_of, denies, repeats, superseded
from memory.facts.classifiers import self_disclosure_score
from memory.facts.erasure import (
    erase_statement,
    forget_statements,
    has_memory,
    lock_conversations,
    lock_memory,
)
from memory.facts.features import StatementFeatures
from memory.facts.topics import OTHER, topics
from memory.facts.updates import find_outdated, may_outdate
from memory.facts.words import role, standard_text, words_of
from memory.models import MemoryChoice, Statement, Turn
from memory.models.facts import StatementQuerySet
from text.encoding.encoders import embedder

# For a student in a course. Past these, the oldest go.
MOST_FACTS, MOST_OTHERS = 200, 500
# Of the older statements, a new one is compared with the nearest.
MOST_RIVALS = 30
# The least `self_disclosure_score` of what is kept, and of what the cheap model is paid to read.
LEAST_KEPT, LEAST_READ = 0.4, 0.6
# What it adds that a clause has a topic's phrasing, and that its message seems to be a request.
ON_A_TOPIC, IN_A_REQUEST = 0.25, -0.1

_MAY_TELL = frozenset({"", "question", STATEMENT, *OWN_WORK})


def store_facts(turn: Turn) -> None:
    """Store what the message tells about its writer. One that tells nothing costs no query."""
    found = extract_candidates(turn.message, turn.intent)
    student_id = turn.conversation.student_id
    if found.told:
        release_connection()
    kept = {fact: statement for fact in found.told if (statement := _build_statement(turn, fact))}
    if not (kept or found.denials) or not has_memory(student_id):
        return
    with transaction.atomic():
        lock_memory(student_id)
        if lock_conversations([turn.conversation_id]) and _is_unprocessed(turn):
            _store_all(turn, kept, found.denials)


def store_fact(fact: Statement, is_change: bool) -> bool:
    """Under `lock_memory`: save a fact, unless it is known or a later one contradicts it.

    True if it was saved, and replaced none.
    """
    turn, claim = fact.turn, claim_of(fact.text, fact.topic)
    related = [name for name, topic in topics().items() if fact.topic in (name, topic.falls_with)]
    known = list(_known(turn).filter(topic__in=related).exclude(pk=fact.pk))
    claims = {old: claim_of(old.text, old.topic) for old in known}
    later = [new for new in known if new.said_at > fact.said_at]
    # What was private, and is said again with a model allowed, is news to the model.
    usable = [claims[old] for old in known if fact.is_private or not old.is_private]
    if any(superseded(claims[new], signals_change(new.text), [claim]) for new in later):
        forget_statements([fact])
    elif not fact.is_corrected and any(repeats(claim, other) for other in usable):
        Statement.objects.filter(pk=fact.pk).delete()
    else:
        # Two things said in one breath both hold.
        older = [old for old in known if old.said_at < fact.said_at]
        places = superseded(claim, is_change, [claims[old] for old in older])
        fact.save()
        forget_statements([older[place] for place in places], spared=turn)
        return not places
    return False


@transaction.atomic
def correct_fact(student: User, fact_id: int, text: str) -> bool:
    """Replace a fact's text with the student's wording. False if the fact is gone."""
    lock_memory(student.pk)
    fact = Statement.objects.readable_by(student).facts().filter(pk=fact_id).first()
    if fact is None or not lock_conversations([fact.turn.conversation_id]):
        return False
    if text != fact.text:
        erase_statement(fact)
        candidates = extract_candidates(text, STATEMENT).told
        topic = next((candidate.topic for candidate in candidates if candidate.topic), "")
        fact.text, fact.topic = text, fact.topic if topic in ("", OTHER) else topic
        fact.said_at, fact.is_corrected = timezone.now(), True
        fact.is_private = fact.is_private or not student.uses_model
        embed(fact)
        store_fact(fact, is_change=False)
    return True


def embed(statement: Statement) -> None:
    model = embedder()
    statement.embedding = model.sentence(standard_text(statement.text))
    statement.embedding_model = model.name


def _build_statement(turn: Turn, fact: FactCandidate) -> Statement | None:
    """Build a candidate's row. None for a command, an unmarked question or talk about nobody."""
    conversation = turn.conversation
    statement = Statement(
        student=conversation.student,
        course_id=conversation.course_id,
        turn=turn,
        start=fact.start,
        end=fact.end,
        text=fact.text,
        topic=fact.topic,
        said_at=turn.created_at,
        is_private=turn.is_private,
    )
    embed(statement)
    score = self_disclosure_score(fact.text, StatementFeatures.of(statement).vector)
    is_on_a_topic, is_request = fact.topic not in ("", OTHER), turn.intent not in _MAY_TELL
    if score + ON_A_TOPIC * is_on_a_topic + IN_A_REQUEST * is_request < LEAST_KEPT:
        return None
    is_worth_reading = score >= LEAST_READ or role("me", "us", "my").within(words_of(fact.text))
    may_be_read = not (conversation.student.is_preview or turn.is_private)
    if not fact.topic and is_worth_reading and may_be_read:
        statement.read_after = turn.created_at
    return statement


def _is_unprocessed(turn: Turn) -> bool:
    """Whether the turn's facts were never stored, so that a retry can't repeat or revive them."""
    wiped = MemoryChoice.objects.filter(student=turn.conversation.student_id).filter(
        Q(is_on=False) | Q(since__gt=turn.created_at)
    )
    fresh = Turn.objects.filter(pk=turn.pk, forgotten=[], statements=None)
    return fresh.filter(~Exists(wiped)).exists()


def _store_all(turn: Turn, kept: dict[FactCandidate, Statement], denials: Sequence[Denial]) -> None:
    known = _known(turn)
    denied = _denied(known.filter(said_at__lt=turn.created_at), denials) if denials else []
    forget_statements(denied, spared=turn)
    for candidate, statement in kept.items():
        # One that was denied by name is the one that changed.
        is_open = all(statement.topic not in (old.topic, "") for old in denied)
        is_change = is_open and (candidate.is_change or signals_change(statement.text))
        # "Sekarang aku jualan sendirian" is phrased as a new product, and means none.
        is_on_topic = StatementFeatures.of(statement).may_be_on(statement.topic)
        if _save(statement, is_change and is_on_topic) and is_open:
            _forget_outdated(statement, is_change)
    _trim(known.facts(), MOST_FACTS)
    _trim(known.filter(topic=""), MOST_OTHERS)


def _save(statement: Statement, is_change: bool) -> bool:
    """Save a statement unless it is known. True if it is new, and replaced none."""
    if statement.topic:
        return store_fact(statement, is_change)
    same = _known(statement.turn).filter(statement.turn.may_know, text__iexact=statement.text)
    if is_new := not same.exists():
        statement.save()
    return is_new


def _forget_outdated(statement: Statement, is_change: bool) -> None:
    if not may_outdate(new := StatementFeatures.of(statement), is_change):
        return
    known = Statement.objects.known_in(statement.turn.conversation)
    older = known.filter(said_at__lt=statement.said_at, embedding_model=statement.embedding_model)
    rivals = list(older.order_by(MaxInnerProduct("embedding", new.vector))[:MOST_RIVALS])
    place = find_outdated(new, is_change, [StatementFeatures.of(rival) for rival in rivals])
    if place is not None:
        forget_statements([rivals[place]], spared=statement.turn)


def _denied(known: QuerySet[Statement], denials: Sequence[Denial]) -> list[Statement]:
    words = {stem for denial in denials for stem in denial.stems}
    # Reading each of them closely would take too long.
    near = (old for old in known if old.topic or any(w in old.text.lower() for w in words))
    return [old for old in near if any(denies(d, claim_of(old.text, old.topic)) for d in denials)]


def _known(turn: Turn) -> StatementQuerySet:
    return Statement.objects.known_in(turn.conversation).defer("embedding")


def _trim(statements: QuerySet[Statement], most: int) -> None:
    Statement.objects.filter(pk__in=statements.values("pk")[most:]).delete()
