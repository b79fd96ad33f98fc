"""A student's question for a mentor, and the replies. They go when their conversation does."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from courses.models import Cohort, Course, User, VerifiedAnswer
from memory.models import Turn


class MentorQuestionQuerySet(models.QuerySet["MentorQuestion"]):
    def answerable_by(self, user: User) -> "MentorQuestionQuerySet":
        taught = Q(cohort__in=Cohort.objects.taught_by(user))
        return self.filter(taught | Q(course__in=Course.objects.editable_by(user)))

    def waiting(self) -> "MentorQuestionQuerySet":
        return self.filter(answered_at=None)


class MentorQuestion(models.Model):
    turn = models.OneToOneField(Turn, models.CASCADE, related_name="mentor_question")
    # The conversation's own, repeated because every page counts by them.
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    cohort = models.ForeignKey(Cohort, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    # As the student saw it.
    briefing = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    answered_at = models.DateTimeField(null=True)
    # There is a reply that the student has yet to see.
    is_unread = models.BooleanField(default=False)

    objects = MentorQuestionQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        indexes = [
            models.Index(fields=["course"], condition=Q(answered_at=None), name="waiting_questions")
        ]

    def __str__(self) -> str:
        return f"question {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("inbox-question", args=[self.pk])

    @property
    def reply_url(self) -> str:
        """What the student's notification links to. It outlives the conversation."""
        return reverse("mentor-reply", args=[self.pk])

    @property
    def conversation_url(self) -> str:
        page = reverse("conversation", args=[self.course.slug, self.turn.conversation_id])
        return f"{page}#turn-{self.turn_id}"


class MentorReply(models.Model):
    """A mentor's reply. Replies are only added, so two sent at once both reach the student."""

    question = models.ForeignKey(MentorQuestion, models.CASCADE, related_name="replies")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    published = models.OneToOneField(VerifiedAnswer, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"reply {self.pk}"
