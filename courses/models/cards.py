"""Practice cards: a question, its answer, and the lesson's sentence that proves it."""

from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from content.limits import LONGEST_CARD_ANSWER, LONGEST_CARD_QUESTION, LONGEST_HEADING_PATH
from courses.models.index import Sentence
from courses.models.lesson import Lesson
from courses.models.user import User


class CardState(models.TextChoices):
    DRAFT = "draft", _("Draft")
    ACCEPTED = "accepted", _("Accepted")
    REJECTED = "rejected", _("Rejected")


def published_proof() -> models.QuerySet[Sentence]:
    """A subquery for the published sentence that is the outer row's `proof`, to the letter."""
    return Sentence.objects.filter(version=OuterRef("lesson__published"), text=OuterRef("proof"))


class PracticeCardQuerySet(models.QuerySet["PracticeCard"]):
    def proven(self) -> Self:
        """Cards whose proof is still in the published lesson."""
        return self.filter(Exists(published_proof()))

    def unproven(self) -> Self:
        return self.exclude(Exists(published_proof()))

    def worth_keeping(self) -> Self:
        """All but the untouched drafts whose proof is gone."""
        return self.filter(Exists(published_proof()) | ~Q(state=CardState.DRAFT, is_edited=False))

    def in_use(self) -> Self:
        return self.filter(state=CardState.ACCEPTED).proven()

    def readable_by(self, user: User) -> Self:
        return self.in_use().filter(lesson__in=Lesson.objects.readable_by(user))


class PracticeCard(models.Model):
    """A card. Students get it only while it is accepted and its lesson still has its proof."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="cards")
    # The section that it was written for, named as a likely question names it.
    heading = models.CharField(max_length=LONGEST_HEADING_PATH, blank=True)
    question = models.CharField(_("question"), max_length=LONGEST_CARD_QUESTION)
    answer = models.CharField(_("answer"), max_length=LONGEST_CARD_ANSWER)
    # The whole text of one `Sentence`.
    proof = models.TextField(_("proof"))
    state = models.CharField(max_length=8, choices=CardState, default=CardState.DRAFT)
    is_edited = models.BooleanField(default=False)
    imported = models.JSONField(default=dict, editable=False)

    objects = PracticeCardQuerySet.as_manager()

    class Meta:
        verbose_name = _("practice card")
        verbose_name_plural = _("practice cards")

    def __str__(self) -> str:
        return self.question
