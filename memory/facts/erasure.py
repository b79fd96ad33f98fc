"""Take statements out of memory, with whatever else repeats them. The transcript stays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Min, Q, QuerySet, Value
from django.db.models.functions import JSONArray, Length
from django.utils import timezone

from courses.journal import Key, account_key, record
from courses.models import Change, User
from memory.facts.candidates import FORGET
from memory.facts.claims import Claim, claim_of, is_echo, mentions
from memory.facts.clauses import sentences_in
from memory.facts.words import Words, content_words, role, stems, words_of
from memory.models import Conversation, MemoryChoice, Statement, Summary, Turn
from memory.packer import Part
from memory.summaries.schedule import rebuild_summary
from memory.working_memory import clear_notes

# For each fact, of the newest turns that have its most telling word.
MOST_ECHOES = 50

Place = tuple[UUID, int, int]

_ASKED_TO_FORGET = Q(intent=FORGET) | Q(tools__contains=[{"name": "forget_memory"}])


@transaction.atomic
def delete_fact(student: User, fact_id: int) -> None:
    """Delete one statement, with or without a topic. No later prompt holds it."""
    lock_memory(student.pk)
    if statement := Statement.objects.readable_by(student).filter(pk=fact_id).first():
        erase_statement(statement)


@transaction.atomic
def erase_memory(student: User, asked_in: Conversation | None = None) -> None:
    """Delete a student's statements, and stop remembering every turn so far.

    Many people ask as the preview student, so it forgets only the conversation `asked_in`.
    """
    lock_memory(student.pk)
    conversations = Conversation.objects.filter(student=student)
    if student.is_preview:
        conversations = conversations.filter(pk=asked_in.pk) if asked_in else conversations.none()
    else:
        MemoryChoice.objects.update_or_create(student=student, defaults={"since": timezone.now()})
        record(Change.MEMORY_ERASED, account_key(student))
    locked = lock_conversations(conversations.values_list("pk", flat=True))
    Statement.objects.filter(turn__conversation__in=locked).delete()
    _hide_messages(Turn.objects.filter(conversation__in=locked))
    for conversation_id in locked:
        _withhold_from(conversation_id, 1)


@transaction.atomic
def switch_memory(student: User, is_on: bool) -> None:
    lock_memory(student.pk)
    if is_on != has_memory(student.pk):
        values = {"is_on": is_on, "since": timezone.now()}
        MemoryChoice.objects.update_or_create(student=student, defaults=values)
        record(Change.MEMORY_ON if is_on else Change.MEMORY_OFF, account_key(student))


def has_memory(student_id: int) -> bool:
    return not MemoryChoice.objects.filter(student=student_id, is_on=False).exists()


def lock_memory(student_id: int) -> None:
    """Lock a student's memory until the commit, so that changes to it come one at a time."""
    list(User.objects.select_for_update(no_key=True).filter(pk=student_id).values("pk"))


def lock_conversations(ids: Iterable[UUID]) -> set[UUID]:
    """Lock and return those that still exist. Deleting one takes the same lock."""
    rows = Conversation.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return set(rows.values_list("pk", flat=True))


def erase_statement(statement: Statement) -> None:
    """Under `lock_memory`: forget a statement, and every message and reply that may repeat it.

    The student asked for this, so it errs on the side of forgetting too much of the past turns.
    """
    place: Key = {"turn": str(statement.turn_id), "start": statement.start}
    record(Change.FACT_DELETED, place | {"said_at": statement.said_at.isoformat()})
    claim, conversations = claim_of(statement.text, statement.topic), _conversations(statement)
    turns = Turn.objects.filter(conversation__in=conversations)
    messages = turns.values_list("pk", "message")
    naming = [pk for pk, message in messages if mentions(claim, words_of(message))]
    stating = Q(pk__in=[statement.turn_id, *naming]) | _ASKED_TO_FORGET
    repeated = stating | _echo_filter(statement, _keyword(statement.text, claim) or statement.text)
    firsts = dict(turns.filter(repeated).values_list("conversation").annotate(Min("number")))
    locked = lock_conversations(firsts)
    plain = Statement.objects.filter(turn__in=naming, topic="").values_list("pk", "text")
    copies = [pk for pk, text in plain if _is_copy(claim, words_of(text))]
    forget_statements([statement])
    Statement.objects.filter(pk__in=copies).delete()
    _hide_messages(turns.filter(stating))
    for conversation_id in locked:
        _withhold_from(conversation_id, firsts[conversation_id])


def forget_statements(statements: Sequence[Statement], spared: Turn | None = None) -> None:
    """Under `lock_memory`: delete statements, and hide the clauses and replies that echo them.

    `spared` is the turn that supersedes them, and may name them.
    """
    if not statements:
        return
    ids = [fact.pk for fact in statements]
    places = {(fact.turn_id, fact.start, fact.end) for fact in statements}
    tainted: set[UUID] = set()
    for fact in statements:
        claim = claim_of(fact.text, fact.topic)
        if word := _keyword(fact.text, claim):
            places.update(_echoes(fact, claim, word, ids, spared))
            tainted.update(_tainted_conversations(fact, word))
            _withhold_replies(fact, word)
            _drop_copies(fact, word)
    turns = Turn.objects.filter(pk__in={turn for turn, _start, _end in places})
    conversations = lock_conversations({*tainted, *turns.values_list("conversation", flat=True)})
    _hide(places)
    for conversation_id in conversations:
        rebuild_summary(conversation_id)


def _is_copy(claim: Claim, words: Words) -> bool:
    """Whether a plain statement names the same thing, or is a misread request to forget it."""
    is_request = role("forgetting").within(words) and mentions(claim, words)
    return is_request or bool(claim.thing and claim.thing <= stems(words))


def _hide_messages(turns: QuerySet[Turn]) -> None:
    turns.update(forgotten=JSONArray(JSONArray(Value(0), Length("message"))))


def _withhold_from(conversation_id: UUID, number: int) -> None:
    """Drop all that was made from a conversation since a turn, as any of it may paraphrase it."""
    turns = Turn.objects.filter(conversation=conversation_id, number__gte=number)
    turns.update(is_answer_withheld=True, question="", topic="", packed={}, packets=[])
    clear_notes(conversation_id, number)
    rebuild_summary(conversation_id)


def _hide(places: set[Place]) -> None:
    by_turn = defaultdict(set)
    for turn_id, start, end in places:
        by_turn[turn_id].add((start, end))
        Statement.objects.filter(turn=turn_id, start__lt=end, end__gt=start).delete()
    for turn_id, hidden in Turn.objects.filter(pk__in=by_turn).values_list("pk", "forgotten"):
        spans = sorted(by_turn[turn_id].union(map(tuple, hidden)))
        Turn.objects.filter(pk=turn_id).update(forgotten=spans)


def _keyword(text: str, claim: Claim) -> str:
    """The most distinctive word of a fact as it was typed, for a search of the transcripts."""
    wanted = claim.thing or claim.values or set(claim.numbers)
    found = (word for word in content_words(words_of(text)) if stems((word,)) & wanted)
    return max((text[word.start : word.end] for word in found), key=len, default="")


def _echoes(
    fact: Statement, claim: Claim, word: str, deleted_ids: list[int], spared: Turn | None
) -> Iterator[Place]:
    """The other clauses in which the student said the same, unless they are facts of their own."""
    turns = Turn.objects.filter(conversation__in=_conversations(fact), message__icontains=word)
    if spared:
        turns = turns.filter(created_at__lt=spared.created_at)
    found = dict(turns.order_by("-created_at").values_list("pk", "message")[:MOST_ECHOES])
    others = Statement.objects.facts().filter(turn__in=found).exclude(pk__in=deleted_ids)
    kept = list(others.values_list("turn", "start", "end"))
    for turn_id, message in found.items():
        for words in (clause.words for sentence in sentences_in(message) for clause in sentence):
            start, end = words[0].start, words[-1].end
            is_kept = any(t == turn_id and s < end and e > start for t, s, e in kept)
            is_own = role("me", "us", "my").within(words)
            if is_own and not is_kept and is_echo(claim, words):
                yield turn_id, start, end


def _tainted_conversations(fact: Statement, word: str) -> Iterable[UUID]:
    """The conversations into which it was recalled, and whose replies or summary name it."""
    scope = _conversations(fact)
    replies = Turn.objects.filter(_echo_filter(fact, word), conversation__in=scope)
    summaries = Summary.objects.filter(conversation__in=scope, text__icontains=word)
    is_tainted = Q(pk__in=replies.values("conversation")) | Q(pk__in=summaries.values("pk"))
    return scope.filter(is_tainted, updated_at__gte=fact.said_at).values_list("pk", flat=True)


def _withhold_replies(fact: Statement, word: str) -> None:
    turns = Turn.objects.filter(conversation__in=_conversations(fact))
    since = turns.filter(created_at__gte=fact.turn.created_at)
    since.filter(_echo_filter(fact, word)).update(is_answer_withheld=True)


def _echo_filter(fact: Statement, word: str) -> Q:
    """Match replies that name a fact, or had it in the prompt and may say it in other words."""
    recalled = Q(packed__items__contains=[{"part": Part.FACT, "text": fact.text}])
    return Q(answer__icontains=word) | recalled | Q(packets__icontains=word)


def _drop_copies(fact: Statement, word: str) -> None:
    """Remove a fact from the prompt contents that turns keep for staff to inspect."""
    has_copy = Q(packed__icontains=word) | Q(packets__icontains=word)
    turns = Turn.objects.filter(has_copy, conversation__in=_conversations(fact))

    def without(parts: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [part for part in parts if word.casefold() not in part["text"].casefold()]

    for pk, packed, packets in turns.values_list("pk", "packed", "packets"):
        packed |= {"items": without(packed.get("items", []))}
        Turn.objects.filter(pk=pk).update(packed=packed, packets=without(packets))


def _conversations(fact: Statement) -> QuerySet[Conversation]:
    conversations = Conversation.objects.filter(student=fact.student_id, course=fact.course_id)
    return conversations.filter(turns=fact.turn_id) if fact.student.is_preview else conversations
