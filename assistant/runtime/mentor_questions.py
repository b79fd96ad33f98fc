"""The student's side: send a question to the mentors, and read the reply."""

from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.core.locks import lock_conversation, lock_finished_turn
from assistant.core.refusals import Refused
from assistant.models import Action, MentorQuestion, ProposalState
from assistant.runtime.limits import validate_message
from assistant.runtime.mentor_brief import mentor_brief
from assistant.tools.proposals import default_question
from common.rate_limit import DAY, Limit
from courses.access import cohort_for
from courses.mail import send_mail
from courses.models import Enrolment, Notification, Role, User
from memory.models import Turn

MOST_WAITING = 5
MOST_A_DAY = 10


def suggested_question(turn: Turn) -> str:
    proposal = turn.proposals.filter(action=Action.ASK_MENTOR).first()
    return proposal.text if proposal else default_question(turn)


@transaction.atomic
def send_question(turn: Turn, text: str, seen_briefing: str | None = None) -> None:
    """Send a turn's one question to the mentors. Sending the same again changes nothing.

    `seen_briefing` is what the student was shown, or empty if they share none of the conversation.
    """
    text = validate_message(text)
    lock_finished_turn(turn)
    if sent := MentorQuestion.objects.filter(turn=turn).first():
        if sent.text == text:
            return
        detail = _("You have already sent a question about this reply. Write a new message first.")
        raise Refused(HTTPStatus.CONFLICT, "already_asked", detail)
    student, course = turn.conversation.student, turn.conversation.course
    question = MentorQuestion(turn=turn, student=student, course=course, text=text)
    question.cohort = cohort_for(student, course)
    question.briefing = _agreed_briefing(turn, seen_briefing)
    _check_limits(question)
    question.save()
    turn.proposals.filter(action=Action.ASK_MENTOR).update(state=ProposalState.DONE)
    for reader in _recipients(question):
        send_mail(reader, "mentor_question", {"question": question}, course)


@transaction.atomic
def mark_read(turn: Turn, replies_seen: int | None = None) -> None:
    """Mark the replies as read, unless more have arrived than the student has seen."""
    lock_conversation(turn)
    for question in MentorQuestion.objects.filter(turn=turn, is_unread=True):
        if replies_seen is None or replies_seen >= question.replies.count():
            question.is_unread = False
            question.save(update_fields=["is_unread"])
            told = Notification.objects.filter(user=question.student_id, link=question.reply_url)
            told.update(is_read=True)


def _agreed_briefing(turn: Turn, seen: str | None) -> str:
    if seen == "":
        return ""
    current = mentor_brief(turn)
    if seen is not None and seen.split() != current.split():
        detail = _("The conversation has changed. Check what the mentor will see, then send again.")
        raise Refused(HTTPStatus.CONFLICT, "briefing_changed", detail)
    return current


def _check_limits(question: MentorQuestion) -> None:
    sent = MentorQuestion.objects.filter(student=question.student, course=question.course)
    if sent.waiting().count() >= MOST_WAITING:
        detail = _(
            "%(count)d of your questions are still with your mentor. Wait for a reply first."
        )
        raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "too_many", detail % {"count": MOST_WAITING})
    if not _may_send_today(question.student):
        detail = _("You can send your mentors %(count)d questions a day. Try again tomorrow.")
        raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "too_many", detail % {"count": MOST_A_DAY})


def _may_send_today(student: User) -> bool:
    """Count a question against the daily limit. Rows won't do: they go with their conversation."""
    today = timezone.localdate(timezone=student.zone_in(None))
    return Limit(f"mentor-questions-{today}", MOST_A_DAY, DAY).take(str(student.pk))


def _recipients(question: MentorQuestion) -> QuerySet[User]:
    """Who gets the mail: the cohort's mentors, or else the course's editors, or else the owners."""
    staff = Enrolment.objects.active().filter(course=question.course)
    others = User.objects.filter(is_active=True).exclude(pk=question.student_id)
    mentors = staff.filter(role=Role.MENTOR, cohort=question.cohort)
    return (
        others.filter(pk__in=mentors.values("user"))
        or others.filter(pk__in=staff.filter(role=Role.EDITOR).values("user"))
        or others.filter(is_superuser=True)
    )
