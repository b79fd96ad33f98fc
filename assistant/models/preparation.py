"""What preparing remembers, so that it pays for nothing twice and undoes no edit."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.models import Course, Lesson, LessonVersion, User


class Obstacle(models.TextChoices):
    BUDGET = (
        "budget",
        _("The budget has no room for preparing now. It goes on by itself when there is."),
    )
    MODEL = "model", _("The model does not answer. Preparing goes on by itself when it does.")


class Preparation(models.Model):
    """A course whose estimate was accepted."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="preparation")
    is_on = models.BooleanField(default=True)
    # None for the command.
    accepted_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    accepted_at = models.DateTimeField()
    obstacle = models.CharField(max_length=8, choices=Obstacle, blank=True)
    resumes_at = models.DateTimeField()
    # They are drafted once, so that deleted ones stay deleted.
    has_drafted_templates = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.course)


class ReplyState(models.TextChoices):
    CALLING = "calling"
    # No reply came, and is tried again when it is due.
    REFUSED = "refused"
    STORED = "stored"
    # Its reply was unusable, or two paid calls gave none. Only staff can have it sent again.
    LOST = "lost"


class PreparedReply(models.Model):
    """The model's reply to one text. It outlasts that text, so undoing an edit is free."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+", db_index=False)
    digest = models.CharField(max_length=32)
    state = models.CharField(max_length=8, choices=ReplyState, default=ReplyState.CALLING)
    # The ledger has it in place of a turn's id, for each try since `called_at`.
    call_id = models.UUIDField()
    called_at = models.DateTimeField()
    due_at = models.DateTimeField()
    text = models.TextField(blank=True)
    dropped = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "digest"], name="one_reply_a_text")
        ]

    def __str__(self) -> str:
        return self.digest

    @property
    def is_final(self) -> bool:
        return self.state in (ReplyState.STORED, ReplyState.LOST)


class PreparedLesson(models.Model):
    lesson = models.OneToOneField(Lesson, models.CASCADE, related_name="prepared")
    # The version that has been read to its end, and for students of which language.
    version = models.ForeignKey(LessonVersion, models.SET_NULL, null=True, related_name="+")
    language = models.CharField(max_length=8, blank=True)
    # By heading, the replies that its questions and cards came from.
    digests = models.JSONField(default=dict)
    # The folded text of each question that an editor deleted or reworded.
    dismissed = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.lesson)
