"""Put finished turns into groups, a few at a time. No student waits for this."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.text import Truncator
from pgvector.django import CosineDistance

from assistant.core.intents import PRIVATE, Intent
from assistant.handlers.routes import ROUTES
from assistant.models import GroupedQuestion, QuestionGroup, Setback
from assistant.runtime.metrics import canonical_form, stands_alone
from assistant.staff.curriculum.anonymity import anonymise, without_hidden
from assistant.staff.curriculum.answered import close_answered
from assistant.staff.curriculum.similarity import QuestionMeaning
from assistant.tools.registry import SEARCH
from budgets.models import Cause, TurnMetric
from budgets.models.turns import RATED_DOWN
from courses.models import Course, Enrolment, Role
from memory.api import Source
from memory.models import CORRECTION_ORIGIN, RULE_ORIGIN, Rating, Status, Turn

DAYS_KEPT = 30
LONGEST_TEXT = 600
CANDIDATES = 6
# A site without a model answers every question so, and nothing went wrong.
FALLBACKS = [Cause.REFUSED, Cause.ROUNDS, Cause.TOOL, Cause.CAP, Cause.PROVIDER, Cause.FAULT]
# What a prepared answer could have served for nothing.
SHAREABLE = [Intent.QUESTION, Intent.ADMIN, Intent.CERTIFICATE]

_LOCK = 0x67726F75
_WENT_BADLY = Q(source=Source.NOT_FOUND) | Q(is_sure=False) | Q(cause__in=FALLBACKS) | RATED_DOWN


def group_new_turns(courses: QuerySet[Course], most: int, seconds: float) -> bool:
    """Group up to `most` turns, and return whether none is left. Safe to run twice at once."""
    until = time.monotonic() + seconds
    _drop_outdated(courses)
    _replace_leaders(courses, most)
    waiting = list(_waiting(courses)[: most + 1])
    for metric in waiting[:most]:
        _group_turn(metric)
        if time.monotonic() > until:
            return metric is waiting[-1]
    close_answered(courses, until)
    return len(waiting) <= most


def _eligible(courses: QuerySet[Course]) -> QuerySet[TurnMetric]:
    staff = Enrolment.objects.exclude(role=Role.STUDENT).filter(
        user=OuterRef("conversation__student"), course=OuterRef("conversation__course")
    )
    of_a_student = Turn.objects.filter(
        ~Exists(staff),
        Q(conversation__student__is_preview=False) | Q(conversation__student__is_simulated=True),
        conversation__student__is_superuser=False,
        pk=OuterRef("pk"),
        attempt=OuterRef("attempt"),
        status=Status.DONE,
        picture_count=0,
    ).exclude(origin__startswith=RULE_ORIGIN)
    corrections = Turn.objects.filter(origin__startswith=CORRECTION_ORIGIN).values("pk")
    return TurnMetric.objects.filter(
        _WENT_BADLY | Q(pk__in=corrections) | Q(cost_idr__gt=0, kind__in=SHAREABLE),
        Exists(of_a_student),
        course__in=courses,
        timestamp__gte=timezone.now() - timedelta(days=DAYS_KEPT),
    ).exclude(kind__in=["", *PRIVATE])  # small talk has no kind


def _waiting(courses: QuerySet[Course]) -> QuerySet[TurnMetric]:
    """The turns still to be grouped. Those that went badly come first."""
    read = GroupedQuestion.objects.filter(
        turn=OuterRef("pk"), attempt=OuterRef("attempt"), rating=OuterRef("rating")
    )
    unread = _eligible(courses).filter(~Exists(read))
    return unread.alias(went_badly=_WENT_BADLY).order_by("-went_badly", "timestamp")


def _drop_outdated(courses: QuerySet[Course]) -> None:
    """Delete questions that are old, were answered again for free, or lost their thumbs-down."""
    questions = GroupedQuestion.objects.filter(group__course__in=courses)
    changed = questions.exclude(attempt=F("turn__attempt"), rating=F("turn__rating"))
    with _grouping_lock():
        questions.filter(asked_at__lt=timezone.now() - timedelta(days=DAYS_KEPT)).delete()
        changed.filter(~Exists(_eligible(courses).filter(pk=OuterRef("turn")))).delete()
        QuestionGroup.objects.filter(course__in=courses, questions=None).delete()


def _replace_leaders(courses: QuerySet[Course], most: int) -> None:
    """Give a new leader to groups whose leader was deleted or has another model's embedding."""
    led = _leaders().filter(group=OuterRef("group"))
    orphans = GroupedQuestion.objects.filter(~Exists(led), group__course__in=courses)
    for question in orphans.order_by("group", "-pk").distinct("group")[:most]:
        fields = _leader_fields(QuestionMeaning.of(question.text))
        with _grouping_lock():
            orphans.filter(pk=question.pk).update(**fields)


def _group_turn(metric: TurnMetric) -> None:
    with _grouping_lock():
        if (turn := _lock_turn(metric.pk, metric.attempt)) is None:
            return
        state = {
            "attempt": metric.attempt,
            "rating": metric.rating,
            "asked_at": turn.started_at,
            "setback": _setback(metric, turn),
            "cost_idr": metric.cost_idr,
            "tool": next(iter(ROUTES[Intent(turn.intent)].tools), SEARCH),
        }
        if not GroupedQuestion.objects.filter(turn=turn).update(**state):
            _assign_group(turn, GroupedQuestion(turn=turn, **state)).save()


def _lock_turn(turn_id: UUID, attempt: int) -> Turn | None:
    """Fetch the turn, and lock its conversation against deletion until the commit."""
    turns = Turn.objects.select_related("conversation__course", "conversation__student")
    locked = turns.select_for_update(no_key=True, of=["conversation"])
    return locked.filter(pk=turn_id, attempt=attempt).first()


def _assign_group(turn: Turn, question: GroupedQuestion) -> GroupedQuestion:
    student, course = turn.conversation.student, turn.conversation.course
    question.student, question.text = student, _display_text(turn)
    question.form = canonical_form(without_hidden(question.text))
    scope = {"course": course, "is_simulated": student.is_simulated}
    groups = QuestionGroup.objects.filter(**scope)
    if (group := groups.filter(questions__form=question.form).first()) is None:
        meaning = QuestionMeaning.of(question.text)
        if (group := _nearest(meaning, groups)) is None:
            group = QuestionGroup.objects.create(**scope)
            vars(question).update(_leader_fields(meaning))
    question.group = group
    return question


def _display_text(turn: Turn) -> str:
    """The student's own message, after the question that it follows up, if any."""
    student, course = turn.conversation.student, turn.conversation.course
    if stands_alone(turn):
        return Truncator(anonymise(turn.message, student, course)).chars(LONGEST_TEXT)
    text = anonymise(turn.question, student, course)
    # The message itself comes last, and must not be what is cut off.
    return text if len(text) <= LONGEST_TEXT else f"…{text[1 - LONGEST_TEXT :]}"


def _nearest(meaning: QuestionMeaning, groups: QuerySet[QuestionGroup]) -> QuestionGroup | None:
    leaders = _leaders().filter(group__in=groups)
    near = leaders.order_by(CosineDistance("embedding", meaning.vector))
    candidates = {*near[:CANDIDATES], *near.filter(words__overlap=meaning.words)[:CANDIDATES]}
    meanings = {lead: QuestionMeaning.of(lead.text, lead.embedding) for lead in candidates}
    scores = {lead: meaning.likeness(other) for lead, other in meanings.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best.group if best and scores[best] >= 0 else None


def _leaders() -> QuerySet[GroupedQuestion]:
    return GroupedQuestion.objects.filter(embedding_model=settings.PANDU_EMBEDDING_MODEL)


def _leader_fields(meaning: QuestionMeaning) -> dict[str, object]:
    model = settings.PANDU_EMBEDDING_MODEL
    return {"embedding": meaning.vector, "embedding_model": model, "words": meaning.words}


def _setback(metric: TurnMetric, turn: Turn) -> str:
    if turn.origin.startswith(CORRECTION_ORIGIN):
        return Setback.CORRECTED
    if metric.rating == Rating.DOWN or metric.was_rated_down:
        return Setback.RATED_DOWN
    if metric.cause in FALLBACKS:
        return Setback.FALLBACK
    if not metric.is_sure:
        return Setback.UNSURE
    return Setback.NOT_FOUND if metric.source == Source.NOT_FOUND else ""


@contextmanager
def _grouping_lock() -> Iterator[None]:
    """Hold the grouping lock, or two runs would each start a group for the same question."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
        yield
