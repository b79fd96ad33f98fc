"""The log of staff who read someone else's conversation."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course, User


class ConversationReading(models.Model):
    """A log entry for one reading. It has no text, and outlives the conversation and accounts."""

    read_at = models.DateTimeField(_("time"), auto_now_add=True, db_index=True)
    reader = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reader_email = models.EmailField(_("read by"))
    student = models.ForeignKey(
        User, models.DO_NOTHING, db_constraint=False, null=True, related_name="+"
    )
    course = models.ForeignKey(
        Course, models.SET_NULL, null=True, related_name="+", verbose_name=_("course")
    )
    conversation_id = models.UUIDField(_("conversation"), db_index=True)
    # None if the whole conversation was opened.
    turn_id = models.UUIDField(_("turn"), null=True)

    class Meta:
        ordering = ["-read_at"]
        verbose_name = _("reading of a conversation")
        verbose_name_plural = _("who read conversations")

    def __str__(self) -> str:
        return f"{self.reader_email}: {self.conversation_id}"
