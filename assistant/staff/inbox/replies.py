"""The mentor's side: reply to a question."""

from django.db import transaction
from django.utils import timezone

from assistant.core.locks import lock_conversation
from assistant.models import MentorQuestion
from courses.models import User
from courses.notifications import notify
from memory.models import Conversation


@transaction.atomic
def send_reply(question: MentorQuestion, author: User, text: str) -> None:
    """Store a mentor's reply and tell the student. A double click's second post changes nothing."""
    lock_conversation(question.turn)
    if question.replies.filter(author=author, text=text).exists():
        return
    written = question.replies.create(author=author, text=text)
    now = timezone.now()
    MentorQuestion.objects.filter(pk=question.pk).update(answered_at=now, is_unread=True)
    Conversation.objects.filter(pk=question.turn.conversation_id).update(updated_at=now)
    context = {"question": question, "reply": written}
    notify(question.student, "mentor_reply", context, question.course, question.reply_url)
