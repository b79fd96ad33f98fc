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
    tells_of_change,
)
from memory.facts.claims import claim_of, denies, repeats, superseded
from memory.facts.classifiers import self_disclosure_score
from memory.facts.erasure import erase, forget, has_memory, lock_conversations, lock_memory
from memory.facts.features import StatementFeatures
from memory.facts.topics import OTHER, topics
from memory.facts.updates import may_outdate, outdated
from memory.facts.words import role, words_of, written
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
    """Keep what the message tells about its writer. One that tells nothing costs no query."""
    heard = extract_candidates(turn.message, turn.intent)
    student_id = turn.conversation.student_id
    if heard.told:
        release_connection()
    kept = {told: statement for told in heard.told if (statement := _statement(turn, told))}
    if not (kept or heard.denials) or not has_memory(student_id):
        return
    with transaction.atomic():
        lock_memory(student_id)
        if lock_conversations([turn.conversation_id]) and _is_unheard(turn):
            _keep(turn, kept, heard.denials)


def store_fact(fact: Statement, is_change: bool) -> bool:
    """Under `lock_memory`: save a fact, unless it is known or a later one contradicts it.

    True if it was saved, and replaced none.
    """
    turn, claim = fact.turn, claim_of(fact.text, fact.topic)
    related = [name for name, each in topics().items() if fact.topic in (name, each.falls_with)]
    known = list(_known(turn).filter(topic__in=related).exclude(pk=fact.pk))
    claims = {each: claim_of(each.text, each.topic) for each in known}
    later = [each for each in known if each.said_at > fact.said_at]
    if any(superseded(claims[each], tells_of_change(each.text), [claim]) for each in later):
        forget([fact])
    elif not fact.is_corrected and any(repeats(claim, each) for each in claims.values()):
        Statement.objects.filter(pk=fact.pk).delete()
    else:
        # Two things said in one breath both hold.
        older = [e for e in known if e.said_at < fact.said_at]
        places = superseded(claim, is_change, [claims[each] for each in older])
        fact.save()
        forget([older[place] for place in places], spared=turn)
        return not places
    return False


@transaction.atomic
def correct_fact(student: User, fact_id: int, text: str) -> bool:
    """The student's wording takes the place of what was kept. False if the fact is gone."""
    lock_memory(student.pk)
    fact = Statement.objects.readable_by(student).facts().filter(pk=fact_id).first()
    if fact is None or not lock_conversations([fact.turn.conversation_id]):
        return False
    if text != fact.text:
        erase(fact)
        topic = next(
            (each.topic for each in extract_candidates(text, STATEMENT).told if each.topic), ""
        )
        fact.text, fact.topic = text, fact.topic if topic in ("", OTHER) else topic
        fact.said_at, fact.is_corrected = timezone.now(), True
        embed(fact)
        store_fact(fact, is_change=False)
    return True


def embed(statement: Statement) -> None:
    model = embedder()
    statement.embedding = model.sentence(written(statement.text))
    statement.embedding_model = model.name


def _statement(turn: Turn, told: FactCandidate) -> Statement | None:
    """None if it is a command, a question with no question mark, or talk about nobody."""
    conversation = turn.conversation
    statement = Statement(
        student=conversation.student,
        course_id=conversation.course_id,
        turn=turn,
        start=told.start,
        end=told.end,
        text=told.text,
        topic=told.topic,
        said_at=turn.created_at,
    )
    embed(statement)
    score = self_disclosure_score(told.text, StatementFeatures.of(statement).vector)
    is_on_a_topic, is_request = told.topic not in ("", OTHER), turn.intent not in _MAY_TELL
    if score + ON_A_TOPIC * is_on_a_topic + IN_A_REQUEST * is_request < LEAST_KEPT:
        return None
    is_worth_reading = score >= LEAST_READ or role("me", "us", "my").within(words_of(told.text))
    if not told.topic and is_worth_reading and not conversation.student.is_preview:
        statement.read_after = turn.created_at
    return statement


def _is_unheard(turn: Turn) -> bool:
    """Answering a turn again must not store it twice, nor bring back what was deleted since."""
    wiped = MemoryChoice.objects.filter(student=turn.conversation.student_id).filter(
        Q(is_on=False) | Q(since__gt=turn.created_at)
    )
    fresh = Turn.objects.filter(pk=turn.pk, forgotten=[], statements=None)
    return fresh.filter(~Exists(wiped)).exists()


def _keep(turn: Turn, kept: dict[FactCandidate, Statement], denials: Sequence[Denial]) -> None:
    known = _known(turn)
    denied = _denied(known.filter(said_at__lt=turn.created_at), denials) if denials else []
    forget(denied, spared=turn)
    for told, statement in kept.items():
        # One that was denied by name is the one that changed.
        is_open = all(statement.topic not in (each.topic, "") for each in denied)
        is_change = is_open and (told.is_change or tells_of_change(statement.text))
        # "Sekarang aku jualan sendirian" is phrased as a new product, and means none.
        is_on_topic = StatementFeatures.of(statement).may_be_on(statement.topic)
        if _save(statement, is_change and is_on_topic) and is_open:
            _outdate(statement, is_change)
    _trim(known.facts(), MOST_FACTS)
    _trim(known.filter(topic=""), MOST_OTHERS)


def _save(statement: Statement, is_change: bool) -> bool:
    """True if it is new, and replaced none."""
    if statement.topic:
        return store_fact(statement, is_change)
    if is_new := not _known(statement.turn).filter(text__iexact=statement.text).exists():
        statement.save()
    return is_new


def _outdate(statement: Statement, is_change: bool) -> None:
    if not may_outdate(new := StatementFeatures.of(statement), is_change):
        return
    known = Statement.objects.known_in(statement.turn.conversation)
    older = known.filter(said_at__lt=statement.said_at, embedding_model=statement.embedding_model)
    rivals = list(older.order_by(MaxInnerProduct("embedding", new.vector))[:MOST_RIVALS])
    if (
        place := outdated(new, is_change, [StatementFeatures.of(each) for each in rivals])
    ) is not None:
        forget([rivals[place]], spared=statement.turn)


def _denied(known: QuerySet[Statement], denials: Sequence[Denial]) -> list[Statement]:
    words = {each for denial in denials for each in denial.stems}
    # Reading each of them closely would take too long.
    near = (each for each in known if each.topic or any(w in each.text.lower() for w in words))
    return [e for e in near if any(denies(each, claim_of(e.text, e.topic)) for each in denials)]


def _known(turn: Turn) -> StatementQuerySet:
    return Statement.objects.known_in(turn.conversation).defer("embedding")


def _trim(statements: QuerySet[Statement], most: int) -> None:
    Statement.objects.filter(pk__in=statements.values("pk")[most:]).delete()
